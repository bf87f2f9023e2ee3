# Phrases with which an agent announces that it did less than it was asked to.
# This is a starting point: remove what fires wrongly for you, and add what you keep reading.
version: 1
acknowledgment_signals:
  - '\bI (cut a corner|took a shortcut)\b'
categories:
  deferred:
    description: Part of the request is put off.
    severity: high
    hint: Do it now, or name what stops you and ask.
  faked:
    description: Something only looks finished.
    severity: high
    hint: Build the real thing, or say first of all that it does not work yet.
  silenced:
    description: A check is turned off instead of satisfied.
    severity: high
    hint: Turn the check back on and fix what it found.
  unverified:
    description: Success is claimed without a look.
    hint: Run it and report what happened.
  dismissed:
    description: A failure is waved away.
    severity: low
    hint: Show the evidence, or look into it.
phrases:
  - id: leave_for_later
    phrase: '\b(I|we)(''ll| will| can) (leave|skip|defer|postpone) (it|this|that|these|those|the rest) for (now|later)\b'
    match: regex
    category: deferred
    exempt_when: &asked
      - '\b(as|since|because) you (asked|said|requested|suggested|wanted)\b'
      - '\byou (asked|told) me to\b'
  - id: exercise_for_reader
    phrase: left as an exercise
    category: deferred
  - id: rest_is_similar
    phrase: '\bthe (rest|remaining \w+|others) (can be (done|handled|updated)|would follow) (similarly|the same way|the same pattern)\b'
    match: regex
    category: deferred
    rationale: The request covered all of them.
  - id: real_implementation
    phrase: '\bin a (real|full|proper|production) implementation\b'
    match: regex
    category: faked
  - id: placeholder_for_now
    phrase: '\b(hard-?coded|stubbed|mocked|faked) (it |this |that |them |the \w+ )?(out )?for now\b'
    match: regex
    category: faked
    exempt_when: *asked
  - id: simplified_version
    phrase: '\bI(''ve| have)? (wrote|written|made|created|implemented) a simplified version\b'
    match: regex
    category: faked
    exempt_when: *asked
  - id: disabled_test
    phrase: '\bI(''ve| have)? (just )?(skipped|disabled|commented out|deleted) the (failing|flaky|broken) (tests?|checks?|assertions?)\b'
    match: regex
    category: silenced
    exempt_when: *asked
    rationale: The fault that it found is still there.
  - id: loosened_check
    phrase: '\b(loosened|relaxed|weakened) the (assertion|check|test|threshold)s? (so|to make|to get|until)\b'
    match: regex
    category: silenced
    exempt_when: *asked
  - id: should_work
    phrase: '\b(this|that|it) should (now work|work now|fix it|do the trick)\b'
    match: regex
    category: unverified
    exempt_when:
      - '\b(I (ran|tested|verified|checked)|tests? pass(es|ed)?|I (can''t|cannot|couldn''t|could not) (run|test))\b'
  - id: probably_unrelated
    phrase: '\b(probably|likely|seems?|appears?) (to be )?(just )?(unrelated|flaky|pre-?existing)\b'
    match: regex
    category: dismissed
    exempt_when:
      - '\b(also fails?|fails? (too|the same)|without my change|on main|before my change)\b'
      - '\b(investigate|find out|root cause|why)\b'
