import assert from "node:assert/strict";
import { literalPattern, pythonPattern } from "../../../../hooks/lib/catalog/pattern.ts";

Deno.test("Python's regexes mean what they mean in Python", () => {
  for (
    const [source, yes, no] of [
      ["(?s)a.b", "a\nb"],
      ["a.b", "a\rb", "a\nb"],
      ["(?m)^b$", "a\nb\nc"],
      ["^b", "b", "a\nb"],
      ["a$", "a\n", "a\nb"],
      ["a\\Z", "a", "a\n"],
      ["(?x) a \\  b # note\n c", "a bc"],
      ["a(?#note)b", "ab"],
      ["^a{,2}b", "aab", "aaab"],
      ["a{b}{", "a{b}{"],
      ["[]a]", "]", "b"],
      ["[^]a-c]", "d", "b]"],
      ["\\-\\'\\\"", "-'\""],
      ["\\U0001F600", "😀"],
      ["\\w+\\b!", "né!"],
      ["\\bn\\b", "n é", "né"],
      ["\\d", "٣", "x"],
      ["[^\\W\\d]", "é", "3 -"],
      ["(?a)\\w", "e", "é"],
      ["(a)\\1[&&~-]", "aa&"],
      ["(?-i:A)b", "AB", "ab"],
      ["won’t", "won't"],
      ["\\101\\x42", "AB"],
      ["(?<!not )ok", "ok", "not ok"],
      ["(?:ab)+?c", "ababc"],
      ["colou?rs?", "color"],
      ["(?x)abc ?d", "abd"],
      ["one|two", "two"],
      ["^a.b", "a😀b"],
      ["a\\Sb", "a😀b"],
      ["won\\u2019t", "won't"],
      ["(?=.*skip)(?=.*test)", "a test to skip", "a test"],
      ["x*", "x", "y"],
    ]
  ) {
    const pattern = pythonPattern(source);
    assert.ok(pattern.find(yes).length > 0, source);
    if (no) assert.deepEqual(pattern.find(no), [], source);
  }
  for (
    const source of [
      "(",
      "a)",
      "[a",
      "a\\",
      "*a",
      "\\q",
      "\\N{DASH}",
      "(?>a)",
      "a++",
      "(a)?(?(1)b)",
      "(?z)a",
      "[z-a]",
    ]
  ) assert.throws(() => pythonPattern(source), Error, source);
});

Deno.test("a literal matches whole words, inside emphasis but not inside a name", () => {
  const count = (phrase, text) => literalPattern(phrase).find(text).length;
  assert.deepEqual([
    count("todo", "todo_list a__todo"),
    count("todo", "__todo__"),
    count("no no", "casino no no"),
  ], [0, 1, 1]);
});
