// The inputs that are measured. All are made from the repository's own files or by rule.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Scenario } from "../src/generated/types.ts";

const SAMPLES = "../core/internal/importer/testdata";

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
}

function tags(count: number): { key: string; value: string }[] {
  return Array.from({ length: count }, (_, i) => ({ key: `key-${i}`, value: `value-${i}` }));
}

function bucket(list: { key: string; value: string }[]): string {
  const entries = list.map(({ key, value }) => `    { key = "${key}", value = "${value}" },\n`);
  return `resource "awscc_s3_bucket" "this" {\n  bucket_name = "example-bucket"\n  tags = [\n${entries.join("")}  ]\n}\n`;
}

/** The example that the page opens on. */
export function firstExample(): Scenario {
  const read = (name: string) => readFileSync(`../examples/tags-remove-three/${name}`, "utf8");
  const { release } = JSON.parse(read("example.json"));
  return { release, config: read("main.tf"), before: read("before.tf"), live: read("live.json") };
}

/** A bucket that loses every tenth tag. */
export function manyTags(count: number): Scenario {
  return { before: bucket(tags(count)), config: bucket(tags(count).filter((_, i) => i % 10 !== 0)) };
}

/** A bucket whose every tag gets a new value, which takes an operation each. */
export function manyOperations(count: number): Scenario {
  return {
    before: bucket(tags(count)),
    config: bucket(tags(count).map(({ key }) => ({ key, value: "new" }))),
  };
}

/** A resource of the catalog's largest schema. */
export function largestSchema(): Scenario {
  const config = `resource "awscc_quicksight_dashboard" "this" {
  aws_account_id = "123456789012"
  dashboard_id   = "example"
  name           = "An example"
}
`;
  return { config };
}

/** A real debug log, repeated to 50 MB. */
export function largeLog(): Buffer {
  const log = gunzipSync(readFileSync(`${SAMPLES}/remove-order/update-debug.log.gz`));
  return Buffer.concat(Array(Math.ceil(50e6 / log.length)).fill(log));
}

/** A real plan of three updates, repeated under new names. */
export function largePlan(count: number): string {
  const plan = JSON.parse(readFileSync(`${SAMPLES}/three-resources/plan.json`, "utf8"));
  const repeat = (list: { address: string; name: string }[]) =>
    Array.from({ length: count }, (_, i) => {
      const entry = list[i % list.length];
      const suffix = `_${Math.floor(i / list.length)}`;
      return { ...entry, address: `${entry?.address}${suffix}`, name: `${entry?.name}${suffix}` };
    });
  plan.resource_changes = repeat(plan.resource_changes);
  plan.configuration.root_module.resources = repeat(plan.configuration.root_module.resources);
  return JSON.stringify(plan);
}

/** A bucket that loses every tenth tag, on a release that removes each by its index. */
export function manyRemoves(tagCount: number): Scenario {
  return { ...manyTags(tagCount), release: "1.18.0" };
}

/** A bucket whose every lifecycle rule expires a day later. */
export function manyRules(count: number): Scenario {
  const config = (days: number) => {
    const rule = (i: number) =>
      `{ id = "r${i}", status = "Enabled", expiration_in_days = ${days}, tag_filters = [{ key = "a", value = "b${i}" }],` +
      ` transitions = [{ storage_class = "GLACIER", transition_in_days = 30 }] },`;
    return `resource "awscc_s3_bucket" "this" {\n  lifecycle_configuration = { rules = [\n${lines(count, rule)}] }\n}\n`;
  };
  return { before: config(90), config: config(91) };
}

/** A hundred buckets, picked from a local value of ten thousand numbers. */
export function costlyLocal(): Scenario {
  const config = (value: string) => `locals {
  names = { for n in flatten([for a in range(101) : [for b in range(100) : a * 100 + b]]) : format("k%d", n) => n if n < 100 }
}
resource "awscc_s3_bucket" "this" {
  for_each    = local.names
  bucket_name = each.key
  tags        = [{ key = "a", value = "${value}" }]
}
`;
  return { before: config("1"), config: config("2") };
}

/** A set of blocks on the legacy SDK, of which the first changes. */
export function manySetBlocks(count: number): Scenario {
  const text = { type: "string", optional: true };
  const providerSchema = JSON.stringify({
    attributes: { id: { ...text, computed: true } },
    block_types: { access: { nesting_mode: "set", block: { attributes: { role: text, domain: text } } } },
  });
  const config = (first: string) => {
    const block = (i: number) => `access {\n role = "${i ? "reader" : first}"\n domain = "d${i}.example"\n}`;
    return `resource "example_dataset" "this" {\n${lines(count, block)}}\n`;
  };
  return { sdk: "sdkv2", providerSchema, before: config("owner"), config: config("writer") };
}

/** A repository's files by path: modules that each make twenty queues from their variables. */
export function repository(modules: number): Record<string, string> {
  const queues = `variable "names" { type = set(string) }
variable "tags" { type = map(string) }
resource "awscc_sqs_queue" "this" {
  for_each   = var.names
  queue_name = each.key
  tags       = [for key, value in var.tags : { key = key, value = value }]
}
`;
  const call = (i: number) => `module "m${i}" {
  source = "./modules/m${i}"
  names  = [for n in range(20) : format("m${i}-%d", n)]
  tags   = { Team = "t${i}", Tier = "web" }
}`;
  const files = Array.from({ length: modules }, (_, i) => [`modules/m${i}/main.tf`, queues]);
  return { "main.tf": lines(modules, call), ...Object.fromEntries(files) };
}
