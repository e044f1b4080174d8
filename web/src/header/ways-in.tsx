import { chooseFolder } from "../project/open";
import { showDialog } from "../ui/dialog";

/** The plain ways to begin with a resource of one's own. */
export function WaysIn({ class: style }: { class: string }) {
  const way = (label: string, start: () => void) => (
    <button type="button" class={style} onClick={start}>
      {label}
    </button>
  );
  return (
    <>
      {way("Paste an error or plan", () => showDialog("import"))}
      {way("Paste HCL", () => showDialog("import"))}
      {way("Drop a folder", chooseFolder)}
    </>
  );
}
