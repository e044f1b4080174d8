import { lazy } from "../ui/lazy";
import { hasTable, startTable } from "./table";
import "../styles/instances.css";

const Panel = lazy(async () => (await import("./panel")).Panel);

startTable();

/** The table of a folder's instances. It draws nothing for a lone resource. */
export function Instances() {
  return hasTable.value ? <Panel /> : null;
}
