// The official clients, each over both transports.

import * as v2 from "@modelcontextprotocol/client";
import * as v2Stdio from "@modelcontextprotocol/client/stdio";
import * as v1 from "@modelcontextprotocol/sdk/client/index.js";
import * as v1Stdio from "@modelcontextprotocol/sdk/client/stdio.js";
import * as v1Http from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import Ajv from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { binary, failingScript, legacy, modern, recordedRun, root, sandbox, startHttp, token } from "./helpers.js";

const identity = { name: "protocol-test", version: "1" };
const sdks = {
  "1.x": { ...v1Stdio, ...v1Http, newClient: () => new v1.Client(identity) },
  "2.x": { ...v2Stdio, ...v2, newClient: () => new v2.Client(identity, { versionNegotiation: { mode: { pin: modern } } }) },
};

/** Runs `use` with a client and a `call` that checks both halves of each result. */
async function withClient(sdk, transport, box, use) {
  const client = sdk.newClient();
  await client.connect(
    transport === "stdio"
      ? new sdk.StdioClientTransport({ command: binary, args: ["serve"], env: box.env, cwd: box.folder })
      : new sdk.StreamableHTTPClientTransport(new URL((await startHttp(box)).url), {
          requestInit: { headers: { authorization: `Bearer ${token}` } },
        }),
  );
  try {
    const ajv = new Ajv({ strict: true, allowUnionTypes: true });
    const { tools } = await client.listTools();
    const schemas = new Map(tools.map((tool) => [tool.name, [tool.inputSchema, tool.outputSchema].map((s) => ajv.compile(s))]));
    await use(client, async (name, args) => {
      const [input, output] = schemas.get(name);
      assert.ok(input(args), ajv.errorsText(input.errors));
      const result = await client.callTool({ name, arguments: args });
      assert.equal(result.isError, false, result.content[0].text);
      assert.ok(output(result.structuredContent), `${name}: ${ajv.errorsText(output.errors)}`);
      assert.ok(result.content[0].text.length > 0);
      for (const next of result.structuredContent.next ?? []) {
        assert.ok(schemas.get(next.tool)[0](next.arguments), `${name} suggests a wrong call of ${next.tool}`);
      }
      return { ...result, data: result.structuredContent };
    });
  } finally {
    await client.close();
  }
}

for (const transport of ["stdio", "http"]) {
  for (const [name, sdk] of Object.entries(sdks)) {
    test(`the ${name} TypeScript client diagnoses a run over ${transport}`, (t) => {
      const box = sandbox(t);
      return withClient(sdk, transport, box, async (client, call) => {
        if (name === "2.x") assert.equal(client.getProtocolEra(), "modern");
        const { data, content } = await call("diagnose", { path: recordedRun(box) });
        assert.equal(data.verdict, "failed");
        assert.equal(data.finding.code, "F40005");
        assert.match(content[0].text, /F40005/);

        const { uri } = content.find((block) => block.type === "resource_link");
        assert.equal((await client.readResource({ uri })).contents[0].text, fs.readFileSync(data.report, "utf8"));
        const { resources } = await client.listResources();
        assert.ok(resources.some((resource) => resource.uri === uri));
        for (const resource of resources.filter(({ mimeType }) => mimeType === "application/json")) {
          assert.ok(JSON.parse((await client.readResource({ uri: resource.uri })).contents[0].text));
        }

        const prompt = await client.getPrompt({ name: "pass-error", arguments: { input: "python3 test.py" } });
        assert.match(prompt.messages[0].content.text, /python3 test\.py[^]*classify_exception/);

        const { cases } = (await call("status", {})).data;
        assert.deepEqual(cases.map((entry) => [entry.case, entry.verdict]), [[data.case, "failed"]]);
      });
    });
  }

  test(`the 1.x TypeScript client goes from reproduce to report over ${transport}`, (t) => {
    const box = sandbox(t);
    return withClient(sdks["1.x"], transport, box, async (_, call) => {
      const subject = { case: (await call("reproduce", { command: [failingScript], cwd: box.folder })).data.case };
      await call("collect_logs", subject);
      assert.match(JSON.stringify((await call("classify_exception", subject)).data), /F40005/);
      assert.match(JSON.stringify((await call("analyze", subject)).data), /OoOSchedule/);
      const report = fs.readFileSync((await call("report", { ...subject, lang: "zh" })).data.report, "utf8");
      assert.match(report, /基本信息[^]*错误位置[^]*错误信息[^]*原因分析[^]*修复建议[^]*附录/);
    });
  });

  for (const [mode, revision] of [["auto", modern], ["legacy", legacy]]) {
    test(`the Python client diagnoses a run over ${transport} in ${revision}`, async (t) => {
      const box = sandbox(t);
      const server = transport === "stdio" ? binary : (await startHttp(box)).url;
      const args = [path.join(root, "tests/protocol/python_client.py"), server, mode, recordedRun(box)];
      const options = { cwd: box.folder, env: { ...box.env, PTODIAG_TOKEN: token }, timeout: 120_000 };
      const { stdout } = await promisify(execFile)(path.resolve("venv/bin/python"), args, options);
      assert.deepEqual(JSON.parse(stdout), { revision, verdict: "failed", code: "F40005" });
    });
  }
}
