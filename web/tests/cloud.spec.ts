// Calls `ccplay cloud` with AWS's own SDK. Every client gets made-up static credentials and the loopback
// address of the server that its test starts, so it reaches nothing else. No browser is used.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import {
  CloudControl,
  type ProgressEvent,
  paginateListResources,
  ResourceNotFoundException,
  waitUntilResourceRequestSuccess,
} from "@aws-sdk/client-cloudcontrol";
import { STS } from "@aws-sdk/client-sts";
import { test as base, expect } from "@playwright/test";
import { ccplay, fromRoot } from "./app";

const TypeName = "Acme::Demo::Lock";
const schema = {
  typeName: TypeName,
  properties: {
    Name: { type: "string", pattern: "^[a-z][a-z0-9-]*$" },
    Arn: { type: "string" },
    Code: { type: "string" },
    Size: { type: "integer", maximum: 9 },
    Doors: { type: "array", insertionOrder: false, items: { type: "string" } },
  },
  additionalProperties: false,
  primaryIdentifier: ["/properties/Name"],
  createOnlyProperties: ["/properties/Name"],
  readOnlyProperties: ["/properties/Arn"],
  writeOnlyProperties: ["/properties/Code"],
};

interface Cloud {
  client: CloudControl;
  sts: STS;
  /** All that the server has printed. */
  output: () => string;
}

const test = base.extend<{ flags: string[]; cloud: Cloud }>({
  flags: [[], { option: true }],
  cloud: async ({ flags }, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(`${outputDir}/schema.json`, JSON.stringify(schema));
    const args = ["cloud", "--port", "0", "--schema", `${outputDir}/schema.json`, ...flags];
    const server = spawn(fromRoot(".cache/bin/ccplay"), args, { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    let output = "";
    server.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
    try {
      await expect.poll(() => output).toContain("AWS_EC2_METADATA_DISABLED");
      const endpoint = output.match(/AWS_ENDPOINT_URL=(http:\/\/127\.0\.0\.1:\d+)\n/)?.[1];
      if (!endpoint) throw new Error(`The server names no loopback address:\n${output}`);
      const settings = {
        endpoint,
        region: "us-east-1",
        credentials: { accessKeyId: "made-up", secretAccessKey: "made-up" },
        defaultsMode: "standard", // "auto" would ask the instance's metadata.
        maxAttempts: 1,
      } as const;
      await use({ client: new CloudControl(settings), sts: new STS(settings), output: () => output });
    } finally {
      server.kill();
      await ended;
    }
  },
});

/** Waits for a write as a provider does, and gives the resource's identifier. */
async function finish(client: CloudControl, write: Promise<{ ProgressEvent?: ProgressEvent }>) {
  const { RequestToken, Identifier } = (await write).ProgressEvent ?? {};
  await waitUntilResourceRequestSuccess({ client, maxWaitTime: 30 }, { RequestToken });
  return Identifier;
}

const create = (client: CloudControl, desired: object, type = TypeName) =>
  finish(client, client.createResource({ TypeName: type, DesiredState: JSON.stringify(desired) }));

const update = (client: CloudControl, Identifier: string, ...patch: object[]) =>
  finish(client, client.updateResource({ TypeName, Identifier, PatchDocument: JSON.stringify(patch) }));

async function read(client: CloudControl, Identifier?: string, type = TypeName) {
  const { ResourceDescription } = await client.getResource({ TypeName: type, Identifier });
  return JSON.parse(ResourceDescription?.Properties ?? "");
}

test("a resource goes through its whole life", async ({ cloud: { client, sts, output } }) => {
  expect((await sts.getCallerIdentity()).Account).toBe("123456789012");
  expect(output()).toContain("a model and not AWS");

  expect(await create(client, { Name: "front", Code: "1234", Size: 1, Doors: ["a", "b"] })).toBe("front");
  await update(client, "front", { op: "replace", path: "/Size", value: 2 });
  const Arn = expect.stringMatching(/^arn:aws:/);
  expect(await read(client, "front")).toEqual({ Name: "front", Arn, Size: 2, Doors: ["a", "b"] });

  const names = ["front", await create(client, {}), await create(client, {})];
  const listed = [];
  for await (const page of paginateListResources({ client, pageSize: 2 }, { TypeName })) {
    listed.push(...(page.ResourceDescriptions ?? []).map(({ Identifier }) => Identifier));
  }
  expect(listed).toEqual([...new Set(names)].sort());

  await finish(client, client.deleteResource({ TypeName, Identifier: "front" }));
  await expect(read(client, "front")).rejects.toBeInstanceOf(ResourceNotFoundException);
});

test("a type of the catalog needs no schema", async ({ cloud: { client } }) => {
  const arn = await create(client, { TopicName: "news" }, "AWS::SNS::Topic");
  expect(await read(client, arn, "AWS::SNS::Topic")).toEqual({ TopicName: "news", TopicArn: arn });
  await expect(create(client, {}, "AWS::SNS::Topik")).rejects.toHaveProperty("name", "TypeNotFoundException");
});

test("refusals reach the client in the page's words, with a link", async ({ cloud: { client, output } }) => {
  await create(client, { Name: "back", Doors: ["a", "b", "c"] });
  await expect(create(client, { Name: "back" })).rejects.toThrow(/AlreadyExists/);
  await expect(create(client, { Size: 10 })).rejects.toMatchObject({
    name: "ValidationException",
    message: "Model validation failed (#/Size: failed validation constraint for keyword [maximum])",
  });
  await expect(update(client, "back", { op: "replace", path: "/Name", value: "side" })).rejects.toMatchObject(
    {
      name: "NotUpdatableException",
      message: "Invalid patch update: createOnlyProperties [/properties/Name] cannot be updated",
    },
  );
  const removes = ["/Doors/0", "/Doors/2"].map((path) => ({ op: "remove", path }));
  await expect(update(client, "back", ...removes)).rejects.toThrow(
    "index Out of bound, index is greater than 1",
  );
  expect((await read(client, "back")).Doors).toEqual(["a", "b", "c"]);

  const logged = /UPDATE Acme::Demo::Lock back: .*index Out of bound.*\n {2}(http\S+)\n/;
  await expect.poll(output).toMatch(logged);
  expect(() => ccplay("run", output().match(logged)?.[1] ?? "")).toThrow(
    expect.objectContaining({ status: 1, stdout: expect.stringContaining("error[remove-order]") }),
  );
});

test.describe("with --shuffle", () => {
  test.use({ flags: ["--shuffle", "7"] });

  test("an index from the order sent hits another element", async ({ cloud: { client, output } }) => {
    await create(client, { Name: "hall", Doors: ["a", "b", "c"] });
    await update(client, "hall", { op: "replace", path: "/Doors/0", value: "z" });
    expect((await read(client, "hall")).Doors).toEqual(expect.arrayContaining(["a", "z"]));
    await expect.poll(output).toMatch(/! UPDATE .* another order/);
  });
});
