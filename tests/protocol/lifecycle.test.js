// Long calls with real child processes: handles, cancellation, and a server that dies.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as h from "./helpers.js";

/** A server on stdio, with every message that it has sent. */
function startStdio(box, args) {
  const server = h.startServer(box, args);
  const received = [];
  readline.createInterface({ input: server.child.stdout }).on("line", (line) => received.push(JSON.parse(line)));
  const send = (message) => server.child.stdin.write(`${JSON.stringify(message)}\n`);
  let lastId = 100;
  const ask = (method, params, id = ++lastId) => {
    send(h.request(id, method, params));
    return h.until(() => received.find((message) => message.id === id), `${method} is answered`);
  };
  const call = async (name, args = {}) => (await ask("tools/call", { name, arguments: args })).result;
  return Object.assign(server, { received, send, ask, call });
}

/**
 * Starts a call over HTTP, and resolves to a function that hangs up on it. The reply is read meanwhile,
 * because fetch hangs up by itself when an unread response is garbage-collected.
 */
async function startCall(url, message, headers) {
  const connection = new AbortController();
  const reply = h.messagesOf(await h.post(url, message, headers, connection.signal)).catch((error) => error);
  return async () => {
    connection.abort();
    assert.equal((await reply).name, "AbortError", "the call was still open");
  };
}

/** A command whose grandchild lives until the test releases it, or for a minute. */
function slowCommand(box) {
  const [pidFile, gate] = ["pid", "gate"].map((name) => path.join(box.folder, name));
  const linger = `echo $$ > pid.new; mv pid.new pid; for i in $(seq 600); do [ -e gate ] && break; sleep 0.1; done`;
  const isAlive = () => {
    try {
      return !/\) Z/.test(fs.readFileSync(`/proc/${Number(fs.readFileSync(pidFile))}/stat`, "utf8"));
    } catch {
      return false;
    }
  };
  return {
    call: { name: "reproduce", arguments: { shell: `sh -c '${linger}'; ${h.failingScript}`, cwd: box.folder, diagnose: true } },
    isAlive,
    started: () => h.until(isAlive, "the command runs"),
    ended: () => h.until(() => !isAlive(), "the command has ended"),
    release: () => fs.writeFileSync(gate, ""),
  };
}

const cancellation = (requestId) => ({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });

test("a long call sends progress, then a handle that leads to its result", async (t) => {
  const box = h.sandbox(t, { PTODIAG_PATIENCE: "7" });
  const [server, slow] = [startStdio(box), slowCommand(box)];
  const { result } = await server.ask("tools/call", { ...slow.call, _meta: { progressToken: "p" } });
  const { job, next } = result.structuredContent;
  assert.equal(job.state, "running");
  assert.ok(result.content[0].text.includes(job.id));
  assert.ok(server.received.some(({ params }) => params?.progressToken === "p" && params.message));
  await slow.started();
  assert.equal((await server.call("status")).structuredContent.cases[0].state, "running");

  slow.release();
  const finished = await h.until(async () => {
    const polled = await server.call(next[0].tool, next[0].arguments);
    return polled.structuredContent.job.state === "done" && polled;
  }, "the job is done");
  assert.match(JSON.stringify(finished.structuredContent.job.result), /F40005/);
  assert.match(finished.content[0].text, /F40005/);
});

test("the command line cancels a server's job", async (t) => {
  const box = h.sandbox(t, { PTODIAG_PATIENCE: "1" });
  const [server, slow] = [startStdio(box), slowCommand(box)];
  const { job } = (await server.ask("tools/call", slow.call)).result.structuredContent;
  await slow.started();
  const printed = execFileSync(h.binary, ["status", job.id, "--cancel", "--json"], { env: { ...box.env, PTODIAG_PATIENCE: "" } });
  assert.equal(JSON.parse(printed).job.state, "cancelled");
  assert.ok(!slow.isAlive());
});

test("on stdio, a cancellation ends the process tree and gets no reply", async (t) => {
  const box = h.sandbox(t);
  const [server, slow] = [startStdio(box), slowCommand(box)];
  server.send(h.request(1, "tools/call", slow.call));
  await slow.started();
  server.send(cancellation(1));
  await slow.ended();
  server.child.stdin.end();
  assert.equal(await server.exited, 0);
  assert.ok(!server.received.some((message) => message.id === 1));
});

test("on modern HTTP, hanging up ends the process tree", async (t) => {
  const box = h.sandbox(t);
  const [{ url }, slow] = [await h.startHttp(box), slowCommand(box)];
  const hangUp = await startCall(url, h.request(1, "tools/call", slow.call));
  await slow.started();
  await hangUp();
  await slow.ended();
});

test("on legacy HTTP, only a notification from the same session cancels", async (t) => {
  const box = h.sandbox(t);
  const [{ url }, slow] = [await h.startHttp(box), slowCommand(box)];
  const [mine, other] = [await h.openSession(url), await h.openSession(url)];
  const hangUp = await startCall(url, { jsonrpc: "2.0", id: 1, method: "tools/call", params: slow.call }, mine);
  await slow.started();
  await hangUp();
  assert.equal((await h.post(url, cancellation(1), other)).status, 202);
  await sleep(1000);
  assert.ok(slow.isAlive());
  await h.post(url, cancellation(1), mine);
  await slow.ended();
});

const endings = {
  SIGKILL: (server) => server.stop("SIGKILL"),
  SIGTERM: (server) => server.stop("SIGTERM"),
  "the end of its input": (server) => (server.child.stdin.end(), server.exited),
};
for (const [cause, end] of Object.entries(endings)) {
  test(`a server that ends by ${cause} leaves no child, and an interrupted case`, async (t) => {
    const box = h.sandbox(t, { PTODIAG_PATIENCE: "1" });
    const [server, slow] = [startStdio(box), slowCommand(box)];
    const { job } = (await server.ask("tools/call", slow.call)).result.structuredContent;
    await slow.started();
    await end(server);
    await slow.ended();
    const restarted = startStdio(box);
    assert.equal((await restarted.call("status", { job: job.id, wait: 1 })).structuredContent.job.state, "interrupted");
    assert.equal((await restarted.call("status")).structuredContent.cases[0].state, "interrupted");
  });
}

test("no secret reaches a result, progress or a resource, and no child gets the token", async (t) => {
  const box = h.sandbox(t, { SERVICE_API_KEY: "inherited-secret-1" });
  const { url } = await h.startHttp(box);
  const ask = async (method, params) => h.messagesOf(await h.post(url, h.request(1, method, params)));
  const script = path.join(box.folder, "leak.sh");
  fs.writeFileSync(script, `env > env.txt; echo "RuntimeError: $SERVICE_API_KEY $DB_PASSWORD $2"; sleep 2; exit 1`);
  const args = { command: ["sh", script, "--password", "typed-secret-2"], env: ["DB_PASSWORD=given-secret-3"], cwd: box.folder, diagnose: true };

  const seen = await ask("tools/call", { name: "reproduce", arguments: args, _meta: { progressToken: 1 } });
  assert.equal(seen.at(-1).result.isError, false);
  seen.push(...(await ask("tools/call", { name: "status" })));
  seen.push(...(await ask("tools/call", { name: "verify_fix", arguments: { case: "last" }, _meta: { progressToken: 2 } })));
  seen.push(...(await ask("tools/call", { name: "report", arguments: { case: "last", format: "html" } })));
  const [{ result }] = await ask("resources/list");
  assert.equal(result.resources.length, 4);
  for (const { uri } of result.resources) seen.push(...(await ask("resources/read", { uri })));
  assert.match(JSON.stringify(seen), /RuntimeError/);
  assert.deepEqual(JSON.stringify(seen).match(/.{0,80}\w+-secret-\d/g), null);
  assert.ok(!fs.readFileSync(path.join(box.folder, "env.txt"), "utf8").includes(h.token));
});

test("a read-only server offers nothing that runs", async (t) => {
  const box = h.sandbox(t);
  const server = startStdio(box, ["--read-only"]);
  const { tools } = (await server.ask("tools/list")).result;
  assert.deepEqual(tools.filter((tool) => !tool.annotations.readOnlyHint), []);
  const { error } = await server.ask("tools/call", { name: "reproduce", arguments: { shell: "touch ran", cwd: box.folder } });
  assert.match(error.message, /read-only/);
  assert.ok(!fs.existsSync(path.join(box.folder, "ran")));
  assert.equal((await server.call("diagnose", { path: h.recordedRun(box) })).structuredContent.verdict, "failed");
});

test("with a host's bare environment, a rerun asks for the set-up script and then uses it", async (t) => {
  const box = h.sandbox(t);
  const server = startStdio(box);
  const args = { command: ["failing_run.sh"], cwd: box.folder, diagnose: true };
  assert.match((await server.call("reproduce", args)).content[0].text, /set-up script/);
  fs.writeFileSync(path.join(box.folder, "set_env.sh"), `export PATH=$PATH:${path.dirname(h.failingScript)}\n`);
  fs.writeFileSync(path.join(box.folder, "ptodiag.yaml"), "setup: set_env.sh\n");
  assert.match((await server.call("reproduce", args)).content[0].text, /ptodiag trust /);
  execFileSync(h.binary, ["trust"], { cwd: box.folder, env: box.env });
  assert.match((await server.call("reproduce", args)).content[0].text, /F40005/);
});
