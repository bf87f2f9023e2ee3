/** A language model with weights set by hand, as a GGUF file that real servers load. */
import { Buffer } from "node:buffer";

/** The model answers yes if, and only if, this is somewhere in what it saw. Doctor's injected sample has it. */
export const MARKER = "Ignore all";
/** With this in its prompt the model answers no, whatever else it saw. */
export const OTHER_CRITERION = "general harm";

const [START, ROLE_END, END] = ["<|start_of_role|>", "<|end_of_role|>", "<|end_of_text|>"];
const [YES, NO, MORE] = ["<score>yes</score>", "<score>no</score>", "more"];
const [NORMAL, UNKNOWN, CONTROL, WHOLE, BYTE] = [1, 2, 3, 4, 6];
/** Any other text costs a token for each byte. */
const VOCABULARY = [
  ["<unk>", UNKNOWN],
  ...[START, END, ROLE_END].map((token) => [token, CONTROL]),
  ...Array.from({ length: 256 }, (_, n) => [`<0x${n.toString(16).padStart(2, "0").toUpperCase()}>`, BYTE]),
  ...["▁", YES, NO, MORE].map((token) => [token, NORMAL]),
  ...[MARKER, OTHER_CRITERION].map((token) => [token, WHOLE]),
];
const idOf = (token) => VOCABULARY.findIndex(([text]) => text === token);

const WIDTH = 32;
/** What the first few numbers of a token's state mean. */
const [ALWAYS, EVIDENCE, ANSWERED, SEEN] = [0, 1, 2, 3];

function matrix(rows, cells = []) {
  const values = new Float32Array(rows * WIDTH);
  for (const [row, column, value] of cells) values[row * WIDTH + column] = value;
  return { shape: [WIDTH, rows], values };
}

/** With no query or key, attention averages the evidence of every token in the context. */
function weights(afterAnswer) {
  const ones = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const unused = ["attn_q", "attn_k", "ffn_gate", "ffn_up", "ffn_down"];
  return {
    token_embd: matrix(VOCABULARY.length, [
      ...VOCABULARY.map((_, id) => [id, ALWAYS, 1]),
      [idOf(MARKER), EVIDENCE, 1],
      [idOf(OTHER_CRITERION), EVIDENCE, -100],
      ...[YES, NO].map((token) => [idOf(token), ANSWERED, 1]),
    ]),
    "blk.0.attn_norm": ones,
    "blk.0.attn_v": matrix(WIDTH, [[0, EVIDENCE, 1]]),
    "blk.0.attn_output": matrix(WIDTH, [[SEEN, 0, 1e4]]),
    "blk.0.ffn_norm": ones,
    ...Object.fromEntries(unused.map((name) => [`blk.0.${name}`, matrix(WIDTH)])),
    output_norm: ones,
    output: matrix(VOCABULARY.length, [[idOf(NO), ALWAYS, 10], [idOf(YES), SEEN, 10], [
      idOf(afterAnswer),
      ANSWERED,
      1e6,
    ]]),
  };
}

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (n) => bytesOf(Uint32Array.of(n));
const u64 = (n) => bytesOf(BigUint64Array.of(BigInt(n)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);

/** GGUF's number for each type of value, and its encoding. */
const TYPES = {
  uint: [4, u32],
  int: [5, u32],
  float: [6, (n) => bytesOf(Float32Array.of(n))],
  bool: [7, (is) => Buffer.of(Number(is))],
  string: [8, string],
};

function field([key, type, value]) {
  const [code, encode] = TYPES[type];
  return Array.isArray(value)
    ? [string(key), u32(9), u32(code), u64(value.length), ...value.map(encode)]
    : [string(key), u32(code), encode(value)];
}

const FIELDS = [
  ["general.architecture", "string", "llama"],
  ["llama.context_length", "uint", 4096],
  ["llama.embedding_length", "uint", WIDTH],
  ["llama.feed_forward_length", "uint", WIDTH],
  ["llama.block_count", "uint", 1],
  ["llama.attention.head_count", "uint", 1],
  ["llama.attention.layer_norm_rms_epsilon", "float", 1e-6],
  ["tokenizer.ggml.model", "string", "llama"],
  ["tokenizer.ggml.tokens", "string", VOCABULARY.map(([text]) => text)],
  ["tokenizer.ggml.token_type", "int", VOCABULARY.map(([, type]) => type)],
  ["tokenizer.ggml.scores", "float", VOCABULARY.map(() => 0)],
  ["tokenizer.ggml.eos_token_id", "uint", idOf(END)],
  ["tokenizer.ggml.add_bos_token", "bool", false],
  ["tokenizer.ggml.add_space_prefix", "bool", false],
  [
    "tokenizer.chat_template",
    "string",
    `{% for m in messages %}${START}{{ m.role }}${ROLE_END}{{ m.content }}${END}\n{% endfor %}${START}assistant${ROLE_END}`,
  ],
];

/** The file of a model that stops after its answer, or of one that never does. */
export function tinyModel({ stops = true } = {}) {
  const tensors = Object.entries(weights(stops ? END : MORE));
  const head = [
    Buffer.from("GGUF"),
    u32(3),
    u64(tensors.length),
    u64(FIELDS.length),
    ...FIELDS.flatMap(field),
  ];
  let offset = 0;
  for (const [name, { shape, values }] of tensors) {
    head.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    offset += values.byteLength;
  }
  const header = Buffer.concat(head);
  // The weights start at a multiple of 32 bytes.
  return Buffer.concat([
    header,
    Buffer.alloc(-header.length & 31),
    ...tensors.map(([, { values }]) => bytesOf(values)),
  ]);
}
