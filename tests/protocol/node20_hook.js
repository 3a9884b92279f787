// A load hook. The conformance suite imports fs.globSync, which came with Node 22, and the scenarios that we
// run never call it.

export async function load(url, context, nextLoad) {
  const module = await nextLoad(url, context);
  if (!url.includes("/@modelcontextprotocol/conformance/") || module.format !== "module") return module;
  return { ...module, source: String(module.source).replace(/\bglobSync as \w+,/, "") };
}
