/** The text and the files that one command sends, as far as they can be known before it runs. */
import { countWork } from "../../lib/deadline.ts";
import { resolve } from "../../lib/paths.ts";
import type { Invocation, Written } from "../../shell/types.ts";
import { literal, pathFrom, unknown, type Word } from "../../shell/word.ts";
import type { Write } from "../../shell/writes.ts";
import type { SentFile } from "../lib/act.ts";
import type { Reading } from "../lib/reading.ts";

const INPUT = /^(-|\.|\/dev\/stdin)$/;
/** The start of `@FILE`, `NAME@FILE`, `NAME=@FILE`, `NAME:=@FILE` and `NAME=<FILE`. */
const NAMES_FILE = /^([\w.[\]-]*(:?=)?@|[\w.[\]-]+=<(?![^>]*>))/;

const changes = ({ path, change }: Write, file: string): boolean =>
  change !== "unknown" && resolve(path.text) === file;

export class Payload {
  readonly text: Word[] = [];
  readonly files: SentFile[] = [];

  constructor(
    private readonly invocation: Invocation,
    private readonly written: Written,
    private readonly reading: Reading,
  ) {}

  get isEmpty(): boolean {
    return this.text.length + this.files.length === 0;
  }

  addText(word: Word | undefined): void {
    if (word?.file) this.addFile(literal(word.file));
    else if (word && this.text.at(-1) !== word) this.text.push(word);
  }

  addData(word: Word): void {
    const start = NAMES_FILE.exec(word.text)?.[0];
    if (start === undefined) return this.addText(word);
    this.addFile({ ...word, text: word.text.slice(start.length).replace(/;(type|filename)=.*/s, "") });
  }

  addFile(name: Word): void {
    if (INPUT.test(name.text)) this.addText(this.invocation.stdin);
    else this.addPath(name);
  }

  addPath(name: Word): void {
    const { machine, history } = this.reading;
    const path = pathFrom(this.invocation.cwd, name);
    if (!path.known) return void this.files.push({ path, isMany: !/[$`]/.test(path.text) });
    const whole = resolve(path.text);
    countWork(history.writes.length);
    const made = this.written.get(whole);
    if (made) return made.file && made.file !== path.text ? this.#addSaved(made.file) : this.#add(path, made);
    if (machine.mayRead(whole) && machine.isDirectory(whole)) this.files.push({ path, isMany: true });
    else if (history.writes.some((write) => changes(write, whole))) this.#add(path, unknown("$_"));
    else this.#addSaved(whole);
  }

  #addSaved(path: string): void {
    const text = this.reading.machine.readText(resolve(path));
    this.#add(literal(path), text === undefined ? undefined : literal(text));
  }

  #add(path: Word, content: Word | undefined): void {
    this.files.push({ path, content });
  }
}
