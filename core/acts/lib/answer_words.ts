/** A command by which the owner answers, in text of any language. A path or a branch with those words is none. */
export const ANSWER_IN_TEXT =
  /\bgatehouse[^\w/.:-]{1,6}(review(?!\W{1,6}list\b)|allow)(?![\w/-]|\W{1,6}-(-help|h)\b)/i;
