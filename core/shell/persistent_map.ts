interface Tree<V> {
  readonly entry?: readonly [name: string, value: V | undefined];
  readonly children: (Tree<V> | undefined)[];
}

function withEntry<V>(tree: Tree<V> | undefined, path: number, entry: Tree<V>["entry"]): Tree<V> {
  const children = tree?.children ?? [undefined, undefined];
  if (path === 1) return { entry, children };
  const side = path & 1;
  return { entry: tree?.entry, children: children.with(side, withEntry(children[side], path >> 1, entry)) };
}

function sameTree<V>(a: Tree<V> | undefined, b: Tree<V> | undefined, same: (a: V, b: V) => boolean): boolean {
  if (a === b) return true;
  const [first, second] = [a?.entry?.[1], b?.entry?.[1]];
  if (first !== second && !(first && second && same(first, second))) return false;
  return [0, 1].every((side) => {
    if (!sameTree(a?.children[side], b?.children[side], same)) return false;
    // Equal branches are shared from now on, so that they are compared only once.
    if (b) b.children[side] = a?.children[side];
    return true;
  });
}

/** A map whose changed copies share the rest with it, so copying and comparing cost only what changed. */
export class PersistentMap<V extends object> {
  /** Names are numbered as they come, for all copies alike. A number's bits are its path down the tree. */
  constructor(private readonly paths: Map<string, number> = new Map(), private readonly root?: Tree<V>) {}

  get(name: string): V | undefined {
    let [tree, path] = [this.root, this.paths.get(name) ?? 0];
    for (; path > 1; path >>= 1) tree = tree?.children[path & 1];
    return path === 1 ? tree?.entry?.[1] : undefined;
  }

  /** A copy in which `name` has this value, or none. */
  with(name: string, value: V | undefined): PersistentMap<V> {
    if (value === this.get(name)) return this;
    if (!this.paths.has(name)) this.paths.set(name, this.paths.size + 1);
    return new PersistentMap(this.paths, withEntry(this.root, this.paths.get(name)!, [name, value]));
  }

  keys(): string[] {
    return [...this.paths.keys()].filter((name) => this.get(name));
  }

  /** `other` must descend from the same empty map. */
  equals(other: PersistentMap<V>, same: (a: V, b: V) => boolean): boolean {
    return sameTree(this.root, other.root, same);
  }

  /** Each name on which copies of one map differ, with the values that it has among them. */
  static *differences<V extends object>(maps: PersistentMap<V>[]): Generator<[string, (V | undefined)[]]> {
    const pending = [new Set(maps.map(({ root }) => root))];
    for (const trees of pending) {
      if (trees.size === 1) continue;
      const entries = [...trees].map((tree) => tree?.entry);
      const values = new Set(entries.map((entry) => entry?.[1]));
      if (values.size > 1) yield [entries.find(Boolean)![0], [...values]];
      for (const side of [0, 1]) pending.push(new Set([...trees].map((tree) => tree?.children[side])));
    }
  }
}
