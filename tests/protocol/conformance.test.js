// The scenarios of the official conformance suite that need no fixture tools.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { legacy, modern, root, sandbox, startHttp, token } from "./helpers.js";

const both = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection", "server-sse-multiple-streams"];
const scenarios = {
  [legacy]: [...both, "server-initialize", "ping", "server-session-lifecycle"],
  [modern]: [...both, "caching", "http-header-validation", "sep-2164-resource-not-found", "server-stateless"],
};

/** The suite cannot send a token, so this adds one and passes all else on, Host and Origin included. */
async function startProxy(t, target) {
  const proxy = http.createServer((incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
    const forwarded = http.request(target, { method: incoming.method, path: incoming.url, headers, agent: false }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

function runScenario(box, url, revision, scenario) {
  const register = `import { register } from "node:module"; register("${pathToFileURL("node20_hook.js")}");`;
  const args = [
    ...(fs.globSync ? [] : ["--import", `data:text/javascript,${encodeURIComponent(register)}`]),
    path.resolve("node_modules/@modelcontextprotocol/conformance/dist/index.js"),
    ...["server", "--url", url, "--spec-version", revision, "--scenario", scenario],
    ...["--expected-failures", path.join(root, "tests/protocol/conformance_baseline.yml")],
  ];
  return new Promise((resolve) =>
    execFile(process.execPath, args, { cwd: box.folder, env: box.env, timeout: 120_000 }, (error, stdout, stderr) =>
      resolve({ error, output: stdout + stderr }),
    ),
  );
}

test("conformance", async (t) => {
  const box = sandbox(t);
  const url = await startProxy(t, (await startHttp(box)).url);
  for (const [revision, names] of Object.entries(scenarios)) {
    for (const scenario of names) {
      await t.test(`${revision} ${scenario}`, async (each) => {
        const { error, output } = await runScenario(box, url, revision, scenario);
        assert.equal(error, null, output);
        assert.match(output, /Passed: [1-9]/, "a scenario that checks nothing");
        each.diagnostic(output.match(/Passed: .*/)[0]);
      });
    }
  }
});
