// Lays out /openapi.json. The usual viewers would load scripts from outside.
import { TokenRefused, call } from "./api.js";
import { $, badge, element } from "./dom.js";

const TONES = { get: "good", post: "accent", patch: "warning", delete: "danger" };
const code = (...children) => element("code", {}, ...children);
const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? code(part) : part));
const nameOf = (reference) => reference.split("/").at(-1);
const joined = (parts) => parts.flatMap((part, index) => (index ? [" | ", ...part] : part));

function type(schema = {}) {
  if (schema.$ref) {
    const name = nameOf(schema.$ref);
    return [element("a", { href: `#${name}`, onclick: () => ($(name).open = true) }, name)];
  }
  if (schema.enum) return joined(schema.enum.map((value) => [JSON.stringify(value)]));
  if (schema.anyOf) return joined(schema.anyOf.map(type));
  if (schema.prefixItems) return [`${schema.prefixItems.length} × `, ...type(schema.prefixItems[0])];
  if (schema.type === "array") return ["list of ", ...type(schema.items)];
  return [schema.type ?? "nothing"];
}

const table = (rows) =>
  element("table", {}, ...rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)))));

function field({ name, schema, required, description = schema.description }) {
  const note = required ? "required" : "default" in schema ? `default ${JSON.stringify(schema.default)}` : "optional";
  return [[code(name), element("div", { className: "quiet" }, note)], [code(...type(schema))], prose(description)];
}

const fields = ({ properties = {}, required = [] }) =>
  table(Object.entries(properties).map(([name, schema]) => field({ name, schema, required: required.includes(name) })));

const shell = (text) => element("pre", {}, code(text));

function example(path, method, parameters = [], content, answer) {
  const given = parameters.filter((parameter) => "example" in parameter);
  const query = new URLSearchParams(given.filter((one) => one.in === "query").map((one) => [one.name, one.example]));
  const filled = path.replace(/{(\w+)}/g, (_, name) => given.find((one) => one.name === name).example);
  const words = [
    `curl --fail-with-body -X ${method.toUpperCase()} -H "Authorization: Bearer $TOKEN"`,
    `'${location.origin}${filled}${query.size ? `?${query}` : ""}'`,
    content && `-H 'Content-Type: application/json' -d '${JSON.stringify(content.example)}'`,
    answer === "video/mp4" && "--output replay.mp4",
  ];
  return shell(words.filter(Boolean).join(" \\\n  "));
}

function entry(id, heading, description = "", ...parts) {
  const [summary, ...rest] = description.split("\n\n");
  const line = element("summary", {}, ...heading, element("span", { className: "quiet" }, ...prose(summary)));
  return element("details", { className: "card", id }, line, ...rest.map((text) => element("p", {}, ...prose(text))), ...parts);
}

function route([path, method, { operationId, description, parameters, requestBody, responses }], schemas) {
  const section = (title, content) => (content ? [element("h3", {}, title), content] : []);
  const content = requestBody?.content["application/json"];
  const body = content?.schema;
  const [[answer, { schema }]] = Object.entries(responses[200].content);
  return entry(
    operationId,
    [badge(method.toUpperCase(), TONES[method]), code(path)],
    description,
    ...section("Example", example(path, method, parameters, content, answer)),
    ...section("Parameters", parameters && table(parameters.map(field))),
    ...section("Body", body && (body.$ref ? fields(schemas[nameOf(body.$ref)]) : code(...type(body)))),
    ...section("Answer", answer === "application/json" ? code(...type(schema)) : code(answer)),
  );
}

function show({ openapi, info, paths, components: { schemas, responses } }) {
  const routes = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map((pair) => [path, ...pair]));
  const groups = Map.groupBy(routes, ([, , operation]) => operation.tags[0]);
  const named = Object.entries(schemas).filter(([name]) => !/^Body_|ValidationError$/.test(name));
  $("badges").append(badge(`Version ${info.version}`, "quiet"), badge(`OpenAPI ${openapi}`, "quiet"));
  $("reference").append(
    ...info.description.split("\n").map((text) => element("p", {}, ...prose(text))),
    ...[...groups].flatMap(([tag, group]) => [element("h2", {}, tag), ...group.map((one) => route(one, schemas))]),
    element("h2", {}, "Errors"),
    element("div", { className: "card", id: "errors" }, table(Object.entries(responses).map(([status, { description }]) => [[code(status)], prose(description)]))),
    element("h2", {}, "Schemas"),
    ...named.map(([name, schema]) => entry(name, [code(name)], schema.description, fields(schema))),
  );
}

call("GET", "/openapi.json").then(show, (error) => {
  if (error instanceof TokenRefused) $("sign-in").hidden = false;
  else $("reference").append(element("p", {}, error.message));
});
