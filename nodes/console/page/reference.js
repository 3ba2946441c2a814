// Lays out /openapi.json. The usual viewers would load scripts from outside.
import { call } from "./api.js";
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

function table(fields) {
  const rows = fields.map(({ name, schema, required }) => {
    const note = required ? "required" : "default" in schema ? `default ${JSON.stringify(schema.default)}` : "optional";
    const cells = [code(name), code(...type(schema)), element("span", { className: "quiet" }, note)];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  return element("table", {}, ...rows);
}

const fields = ({ properties = {}, required = [] }) =>
  table(Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) })));

function entry(id, heading, description = "", ...parts) {
  const [summary, ...rest] = description.split("\n\n");
  const line = element("summary", {}, ...heading, element("span", { className: "quiet" }, ...prose(summary)));
  return element("details", { className: "card", id }, line, ...rest.map((text) => element("p", {}, ...prose(text))), ...parts);
}

function route([path, method, { operationId, description, parameters, requestBody, responses }], schemas) {
  const schemaOf = (part) => part?.content?.["application/json"].schema;
  const section = (title, content) => (content ? [element("h3", {}, title), content] : []);
  const body = schemaOf(requestBody);
  return entry(
    operationId,
    [badge(method.toUpperCase(), TONES[method]), code(path)],
    description,
    ...section("Parameters", parameters && table(parameters)),
    ...section("Body", body && (body.$ref ? fields(schemas[nameOf(body.$ref)]) : code(...type(body)))),
    ...section("Answer", code(...type(schemaOf(responses[200])))),
  );
}

function show({ openapi, info, paths, components: { schemas } }) {
  const routes = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map((pair) => [path, ...pair]));
  const groups = Map.groupBy(routes, ([, , operation]) => operation.tags[0]);
  const named = Object.entries(schemas).filter(([name]) => !/^Body_|ValidationError$/.test(name));
  $("badges").append(badge(`Version ${info.version}`, "quiet"), badge(`OpenAPI ${openapi}`, "quiet"));
  $("reference").append(
    element("p", {}, ...prose(`${info.description} This page shows \`/openapi.json\`.`)),
    ...[...groups].flatMap(([tag, group]) => [element("h2", {}, tag), ...group.map((one) => route(one, schemas))]),
    element("h2", {}, "Schemas"),
    ...named.map(([name, schema]) => entry(name, [code(name)], schema.description, fields(schema))),
  );
}

call("GET", "/openapi.json").then(show, (error) => {
  $("reference").append(element("p", {}, `${error.message} Open this page from the console.`));
});
