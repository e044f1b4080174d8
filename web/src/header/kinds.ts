import { Framework, SDKv1, SDKv2 } from "../generated/types";

/** The kinds of provider, by their value of the scenario's sdk field. */
export const kinds = [
  { sdk: "", name: "awscc", hint: "The AWS Cloud Control provider" },
  { sdk: Framework, name: "Framework", hint: "Any provider on the plugin framework" },
  { sdk: SDKv2, name: "SDK v2", hint: "Any provider on the legacy SDK" },
  { sdk: SDKv1, name: "SDK v1", hint: "The legacy SDK with its older set hash" },
];

export function kindName(sdk = ""): string {
  return kinds.find((kind) => kind.sdk === sdk)?.name ?? sdk;
}
