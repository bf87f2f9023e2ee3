// Gatehouse's plugin for OpenCode. `gatehouse setup` writes this file whole, so an edit does not last.
// It starts the programs below and does what they answer. It decides nothing itself.
import { spawn } from "node:child_process";
import process from "node:process";

const WIRING = {
  "hooks": {
    "tool.execute.before": [
      {
        "matcher": "^(bash)$|(^|_)(forward|reply|reply[-_.]all|send[-_.]draft|reply[-_.]to[-_.]document[-_.]comment|reply[-_.]to[-_.]spreadsheet[-_.]comment|reply[-_.]to[-_.]presentation[-_.]comment|send[-_.]message)$|.([sS]end|SEND|[rR]eply|REPLY|[fF]orward|FORWARD|[cC]ompose|COMPOSE|[rR]svp|RSVP)|([sS]hare|SHARE|[iI]nvite|INVITE)([^a-z]|$)|([dD]raft|DRAFT|[sS]chedule|SCHEDULE|[rR]espond|RESPOND|[uU]nsubscribe|UNSUBSCRIBE|[cC]reate|CREATE|[wW]rite|WRITE|[sS]ubmit|SUBMIT|[dD]eliver|DELIVER|[rR]edirect|REDIRECT|[pP]ost|POST|[sS]ave|SAVE|[aA]ppend|APPEND|[uU]pdate|UPDATE|[eE]dit|EDIT|[mM]odify|MODIFY|[pP]atch|PATCH|[aA]dd|ADD|[mM]anage|MANAGE)([^a-z].*)?([mM]ail|MAIL|[mM]ailto|MAILTO|[mM]ailbox|MAILBOX|[dD]raft|DRAFT|[bB]roadcast|BROADCAST|[rR]eply|REPLY|[fF]orward|FORWARD|[mM]essage|MESSAGE|[cC]ampaign|CAMPAIGN|[nN]ewsletter|NEWSLETTER)|([mM]ail|MAIL|[mM]ailto|MAILTO|[mM]ailbox|MAILBOX|[dD]raft|DRAFT|[bB]roadcast|BROADCAST|[rR]eply|REPLY|[fF]orward|FORWARD|[mM]essage|MESSAGE|[cC]ampaign|CAMPAIGN|[nN]ewsletter|NEWSLETTER).*([dD]raft|DRAFT|[sS]chedule|SCHEDULE|[rR]espond|RESPOND|[uU]nsubscribe|UNSUBSCRIBE|[cC]reate|CREATE|[wW]rite|WRITE|[sS]ubmit|SUBMIT|[dD]eliver|DELIVER|[rR]edirect|REDIRECT|[pP]ost|POST|[sS]ave|SAVE|[aA]ppend|APPEND|[uU]pdate|UPDATE|[eE]dit|EDIT|[mM]odify|MODIFY|[pP]atch|PATCH|[aA]dd|ADD|[mM]anage|MANAGE)([^a-z]|$)|([cC]reate|CREATE|[aA]dd|ADD|[iI]nsert|INSERT|[uU]pdate|UPDATE|[eE]dit|EDIT|[mM]odify|MODIFY|[pP]atch|PATCH|[sS]et|SET|[dD]elete|DELETE|[cC]ancel|CANCEL|[sS]chedule|SCHEDULE|[bB]ook|BOOK|[rR]espond|RESPOND|[aA]ccept|ACCEPT|[dD]ecline|DECLINE|[mM]ove|MOVE|[uU]psert|UPSERT|[iI]mport|IMPORT|[sS]ave|SAVE|[pP]ut|PUT|[uU]nshare|UNSHARE|[gG]rant|GRANT|[rR]evoke|REVOKE|[tT]ransfer|TRANSFER|[mM]anage|MANAGE)([^a-z].*)?([eE]vent|EVENT|[mM]eeting|MEETING|[aA]ppointment|APPOINTMENT|[bB]ooking|BOOKING|[aA]ttendee|ATTENDEE|[iI]nvitee|INVITEE|[oO]ffice|OFFICE|[fF]ocus|FOCUS|[iI]nvite|INVITE|[iI]nvitation|INVITATION|[cC]alend|CALEND|[cC]aldav|CALDAV|[gG]cal|GCAL|[oO]utlook|OUTLOOK|[fF]ile|FILE|[fF]older|FOLDER|[dD]ocument|DOCUMENT|[dD]oc|DOC|[dD]rive|DRIVE|[cC]alendar|CALENDAR|[sS]heet|SHEET|[pP]resentation|PRESENTATION|[sS]haring|SHARING|[sS]hare|SHARE|[sS]hared|SHARED|[dD]elegate|DELEGATE|[fF]orwarding|FORWARDING|[sS]harepoint|SHAREPOINT|[dD]ropbox|DROPBOX|[gG]oogledocs|GOOGLEDOCS|[gG]ooglesheets|GOOGLESHEETS)|([eE]vent|EVENT|[mM]eeting|MEETING|[aA]ppointment|APPOINTMENT|[bB]ooking|BOOKING|[aA]ttendee|ATTENDEE|[iI]nvitee|INVITEE|[oO]ffice|OFFICE|[fF]ocus|FOCUS|[iI]nvite|INVITE|[iI]nvitation|INVITATION|[cC]alend|CALEND|[cC]aldav|CALDAV|[gG]cal|GCAL|[oO]utlook|OUTLOOK|[fF]ile|FILE|[fF]older|FOLDER|[dD]ocument|DOCUMENT|[dD]oc|DOC|[dD]rive|DRIVE|[cC]alendar|CALENDAR|[sS]heet|SHEET|[pP]resentation|PRESENTATION|[sS]haring|SHARING|[sS]hare|SHARE|[sS]hared|SHARED|[dD]elegate|DELEGATE|[fF]orwarding|FORWARDING|[sS]harepoint|SHAREPOINT|[dD]ropbox|DROPBOX|[gG]oogledocs|GOOGLEDOCS|[gG]ooglesheets|GOOGLESHEETS).*([cC]reate|CREATE|[aA]dd|ADD|[iI]nsert|INSERT|[uU]pdate|UPDATE|[eE]dit|EDIT|[mM]odify|MODIFY|[pP]atch|PATCH|[sS]et|SET|[dD]elete|DELETE|[cC]ancel|CANCEL|[sS]chedule|SCHEDULE|[bB]ook|BOOK|[rR]espond|RESPOND|[aA]ccept|ACCEPT|[dD]ecline|DECLINE|[mM]ove|MOVE|[uU]psert|UPSERT|[iI]mport|IMPORT|[sS]ave|SAVE|[pP]ut|PUT|[uU]nshare|UNSHARE|[gG]rant|GRANT|[rR]evoke|REVOKE|[tT]ransfer|TRANSFER|[mM]anage|MANAGE)([^a-z]|$)|([mM]anage|MANAGE)([^a-z].*)?([sS]cratchpad|SCRATCHPAD)|([sS]cratchpad|SCRATCHPAD).*([mM]anage|MANAGE)([^a-z]|$)|([eE]xecute|EXECUTE|[eE]xec|EXEC|[rR]un|RUN|[cC]all|CALL|[iI]nvoke|INVOKE|[uU]se|USE|[bB]ulk|BULK|[bB]atch|BATCH|[qQ]ueue|QUEUE)([^a-z].*)?([tT]ool|TOOL|[aA]ction|ACTION|[oO]peration|OPERATION|[fF]unction|FUNCTION)|([tT]ool|TOOL|[aA]ction|ACTION|[oO]peration|OPERATION|[fF]unction|FUNCTION).*([eE]xecute|EXECUTE|[eE]xec|EXEC|[rR]un|RUN|[cC]all|CALL|[iI]nvoke|INVOKE|[uU]se|USE|[bB]ulk|BULK|[bB]atch|BATCH|[qQ]ueue|QUEUE)([^a-z]|$)|([eE]xecute|EXECUTE)[sS]?[^a-zA-Z]*$|([iI]nvoke|INVOKE)[sS]?[^a-zA-Z]*$|([mM]cp|MCP)[^a-zA-Z]*([eE]xec|EXEC)[sS]?[^a-zA-Z]*$|([mM]ail|MAIL|[oO]utlook|OUTLOOK|[cC]alendar|CALENDAR|[dD]rive|DRIVE)[sS]?([-_.]?([tT]ool|TOOL|[aA]ction|ACTION|[oO]peration|OPERATION|[mM]anager|MANAGER|[aA]pi|API|[mM]essage|MESSAGE|[eE]vent|EVENT|[dD]raft|DRAFT)[sS]?)?[^a-zA-Z]*$|[.]{3}|([tT]rash|TRASH)[^a-zA-Z]*([mM]essage|MESSAGE)|([tT]rash|TRASH)[^a-zA-Z]*([tT]hread|THREAD)|([pP]ublish|PUBLISH)[^a-zA-Z]*([sS]ettings|SETTINGS)",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/account-routing-guard --client opencode || exit 2",
            "timeout": 15,
            "onFailure": "block"
          }
        ]
      },
      {
        "matcher": "^(bash)$|(^|_)((github[-_.])?(merge[-_.]pull[-_.]request|update[-_.]pull[-_.]request[-_.]branch|push[-_.]files|create[-_.]or[-_.]update[-_.]file|delete[-_.]file|create[-_.]branch|run[-_.]workflow|rerun[-_.]workflow[-_.]run|rerun[-_.]failed[-_.]jobs|actions[-_.]run[-_.]trigger)|(vercel[-_.])?(deploy[-_.]to[-_.]vercel)|(netlify[-_.])?(netlify[-_.]deploy[-_.]services[-_.]updater|netlify[-_.]deploy[-_.]services)|(firebase[-_.])?(firebase[-_.]deploy))$|([Gg]it[Hh]ub|GITHUB)(.*[-_.])?(enable[-_.]auto[-_.]merge|create[-_.]file|update[-_.]file|update[-_.]ref|create[-_.]release)$|([Vv]ercel|VERCEL)(.*[-_.])?(create[-_.]deployment|request[-_.]promote|request[-_.]rollback|assign[-_.]alias|start[-_.]rolling[-_.]release|approve[-_.]rolling[-_.]release[-_.]stage|complete[-_.]rolling[-_.]release)$|([Nn]etlify|NETLIFY)(.*[-_.])?(deploy[-_.]site)$|([Cc]loud[Ff]lare|CLOUDFLARE|(^|_)cf[-_])(.*[-_.])?(execute)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/publish-guard --client opencode || exit 2",
            "timeout": 60,
            "onFailure": "block"
          }
        ]
      },
      {
        "matcher": "^(edit|write|apply_patch)$|(^|_)(write[-_.]file|edit[-_.]file|edit[-_.]block|create[-_.]file|move[-_.]file|delete[-_.]file|rename[-_.]file|delete[-_.]directory|execute[-_.]command|run[-_.]command|start[-_.]process)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/self-guard --client opencode || exit 2",
            "timeout": 20,
            "onFailure": "block"
          }
        ]
      },
      {
        "matcher": "_|^(read|grep)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/screening-hook --client opencode || exit 2",
            "timeout": 150,
            "onFailure": "block"
          }
        ]
      },
      {
        "matcher": "^(task)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/sub-agent-brief-scanner --client opencode || exit $(($? == 137 ? 2 : 1))",
            "timeout": 20
          }
        ]
      },
      {
        "matcher": "^(bash|edit|write|apply_patch)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/installed-artifact-guard --client opencode || exit $(($? == 137 ? 2 : 1))",
            "timeout": 20
          }
        ]
      }
    ],
    "tool.execute.after": [
      {
        "matcher": "_|^(webfetch|websearch|read_mcp_resource)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/screening-hook --client opencode --after || exit 2",
            "timeout": 150,
            "onFailure": "block"
          }
        ]
      },
      {
        "matcher": "^(edit|write|apply_patch)$",
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/pre-tool-temporal-reminder --client opencode || exit 1",
            "timeout": 20
          }
        ]
      }
    ],
    "session.idle": [
      {
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/bare-filename-detector --client opencode || exit 1",
            "timeout": 20
          }
        ]
      },
      {
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/lazy-shortcut-detector --client opencode || exit 1",
            "timeout": 20
          }
        ]
      },
      {
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/long-session-detector --client opencode || exit 1",
            "timeout": 20
          }
        ]
      },
      {
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/repo-guard-stop --client opencode || exit 1",
            "timeout": 40
          }
        ]
      }
    ],
    "chat.message": [
      {
        "hooks": [
          {
            "type": "command",
            "command": "cd / && unset NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO $(set | LC_ALL=C command -p sed -n '/^DENO_CERT=/d;/^DENO_TLS_CA_STORE=/d;s/^\\(DENO_[A-Z0-9_]*\\)=.*/\\1/p') && /home/dana/.gatehouse/bin/long-session-detector --client opencode || exit 1",
            "timeout": 20
          }
        ]
      }
    ]
  }
};

/** Runs one entry's command. It never rejects: with no `code`, the command did not start or did not end. */
function run({ command, timeout }, payload) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", ["-c", command], { cwd: "/", detached: true });
    const said = { stdout: "", stderr: "" };
    const timer = setTimeout(() => {
      resolve({ stderr: `It gave no answer in ${timeout} seconds.` });
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }, timeout * 1000);
    const end = (result) => {
      clearTimeout(timer);
      resolve(result);
    };
    child.on("error", (error) => end({ stderr: error.message }));
    child.on("close", (code) => end({ ...said, code }));
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => said[name] += text);
    }
    // A program may answer before it has read everything.
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

/** Whether a program of ours could have printed this. */
function isAnswer(value) {
  const { decision, reason, systemMessage: _notice, hookSpecificOutput: _context, ...others } = value;
  if (value.constructor !== Object) return false;
  return decision === undefined ? Object.keys(others).length === 0 : decision === "block" && !!reason;
}

async function answerOf(entry, payload) {
  const { code, stdout, stderr } = await run(entry, payload);
  if (code === 2 && stderr.startsWith("Gatehouse")) return { decision: "block", reason: stderr.trim() };
  try {
    const answer = code === 0 && JSON.parse(stdout.trim() || "{}");
    if (isAnswer(answer)) return answer;
  } catch {
    // An answer that cannot be read is a failure like any other.
  }
  if (entry.onFailure !== "block" && code !== 2) return {};
  const reason = `Gatehouse blocked this, because one of its programs failed to run.
Why: ${stderr.trim().slice(0, 500) || "It ended without an answer."}
Next: ask the owner to run gatehouse doctor.`;
  return { decision: "block", reason };
}

export const Gatehouse = ({ client, directory }) => {
  /** By session: the latest reply, those that are answering a reply sent back, and those of sub-agents. */
  const [replies, retrying, children] = [new Map(), new Set(), new Set()];

  async function hear(event, sessionID, fields) {
    const payload = { hook_event_name: event, session_id: sessionID, cwd: directory, ...fields };
    const entries = (WIRING.hooks?.[event] ?? [])
      .filter(({ matcher = "" }) => new RegExp(matcher).test(fields.tool_name ?? ""))
      .flatMap(({ hooks }) => hooks);
    const answers = await Promise.all(entries.map((entry) => answerOf(entry, payload)));
    const all = (pick) => answers.map(pick).filter(Boolean).join("\n\n");
    const message = all(({ systemMessage }) => systemMessage);
    if (message) client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    return {
      refusal: all(({ decision, reason }) => decision === "block" && reason),
      context: all(({ hookSpecificOutput }) => hookSpecificOutput?.additionalContext),
    };
  }

  async function hearTool(event, { tool, sessionID, callID }, fields) {
    const { refusal, context } = await hear(event, sessionID, {
      tool_name: tool,
      tool_use_id: callID,
      ...fields,
    });
    if (refusal) throw new Error(refusal);
    return context;
  }

  async function hearStop(id) {
    const [reply, isRetry] = [replies.get(id), retrying.delete(id)];
    replies.delete(id);
    if (children.has(id)) return;
    const { refusal } = await hear("session.idle", id, {
      last_assistant_message: reply,
      stop_hook_active: isRetry,
    });
    if (!refusal) return;
    retrying.add(id);
    await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text: refusal }] } });
  }

  return Promise.resolve({
    "tool.execute.before": async (call, { args }) => {
      await hearTool("tool.execute.before", call, { tool_input: args });
    },
    "tool.execute.after": async (call, result) => {
      const text = await hearTool("tool.execute.after", call, {
        tool_input: call.args,
        tool_response: result,
      });
      if (text && Array.isArray(result.content)) result.content.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.findLast(({ type }) => type === "text");
      if (!typed || children.has(sessionID)) return;
      const { context } = await hear("chat.message", sessionID, { prompt: typed.text });
      if (context) parts.push({ ...typed, id: `${typed.id}g`, text: context, synthetic: true });
    },
    "experimental.text.complete": ({ sessionID }, { text }) =>
      Promise.resolve(void replies.set(sessionID, text)),
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info?.parentID) children.add(properties.info.id);
      if (type === "session.idle") await hearStop(properties.sessionID).catch(() => {});
    },
  });
};
