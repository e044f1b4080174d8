import { useState } from "preact/hooks";
import { showInput } from "../editor/inputs";
import { kindName } from "../header/kinds";
import { deleteSaved, listSaved, nameOf, type Saved, savedChanges, writeSaved } from "../state/saved";
import { refusal, refusalTexts, saveAgain, saveNow } from "../state/saving";
import { findExample } from "../state/site";
import { savedWork } from "../state/slot";
import { open, slot } from "../state/work";
import { Callout } from "../ui/callout";
import { Dialog, showDialog } from "../ui/dialog";
import { count, plain } from "../ui/text";

const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** What tells two scenarios of one resource apart. */
function summary({ work }: Saved): string {
  const { sdk, release, files } = work.scenario;
  const example = findExample(work.example);
  return [
    [kindName(sdk), !sdk && release].filter(Boolean).join(" "),
    files && count(Object.keys(files).length, "file"),
    example && `from “${plain(example.title)}”`,
    `${Math.ceil(JSON.stringify(work.scenario).length / 1000).toLocaleString("en")} kB`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Rename({ of, done }: { of: Saved; done: (name?: string) => void }) {
  return (
    <form
      class="actions"
      onSubmit={(event) => {
        event.preventDefault();
        done(String(new FormData(event.currentTarget).get("name")).trim());
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        done();
      }}
    >
      <input
        type="text"
        name="name"
        aria-label="Name"
        defaultValue={nameOf(of)}
        maxLength={120}
        autocomplete="off"
      />
      <button type="submit" class="button primary">
        Save the name
      </button>
    </form>
  );
}

const focus = (selector: string) =>
  requestAnimationFrame(() => {
    const element = document.querySelector<HTMLElement>(selector);
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });

/** The list of the user's scenarios, to open, rename and delete. */
export function SavedDialog() {
  useState(saveNow);
  const all = savedChanges.value >= 0 ? listSaved() : [];
  const [renaming, setRenaming] = useState<string>();
  const [deleted, setDeleted] = useState<Saved[]>([]);
  const [failed, setFailed] = useState(false);
  const last = deleted.at(-1);

  function write(saved: Saved): boolean {
    const refused = !!writeSaved(saved);
    setFailed(refused);
    return !refused;
  }

  function remove(saved: Saved) {
    deleteSaved(saved.id);
    setDeleted([...deleted, saved]);
    if (refusal.value) saveAgain();
    focus("dialog .callout .button");
  }

  function restore(saved: Saved) {
    if (!write(saved)) return;
    setDeleted(deleted.slice(0, -1));
    focus(`[data-saved="${saved.id}"] button`);
  }

  function row(saved: Saved) {
    const name = nameOf(saved);
    const isOpen = saved.id === slot.value.id;
    const show = () => {
      showDialog(undefined);
      if (!isOpen) open(savedWork(saved));
    };
    const rename = () => {
      setRenaming(saved.id);
      focus(".saved input");
    };
    const renamed = (next?: string) => {
      if (next !== undefined && next !== name) write({ ...saved, name: next || undefined });
      setRenaming(undefined);
      focus(`[data-saved="${saved.id}"] button`);
    };
    return (
      <li key={saved.id} data-saved={saved.id}>
        {renaming === saved.id ? (
          <Rename of={saved} done={renamed} />
        ) : (
          <>
            <button type="button" class="saved-open" aria-current={isOpen} onClick={show}>
              <strong>{name}</strong> {isOpen && <span class="tag">open</span>}
              <span class="soft">
                <time dateTime={new Date(saved.time).toISOString()}>{timeFormat.format(saved.time)}</time> ·{" "}
                {summary(saved)}
              </span>
            </button>
            <button type="button" class="button quiet" aria-label={`Rename ${name}`} onClick={rename}>
              Rename
            </button>
            <button
              type="button"
              class="button quiet"
              aria-label={`Delete ${name}`}
              onClick={() => remove(saved)}
            >
              Delete
            </button>
          </>
        )}
      </li>
    );
  }

  function startNew() {
    showDialog(undefined);
    open({ scenario: {}, position: {} });
    showInput("config", true);
  }

  return (
    <Dialog title="Saved scenarios">
      <div class="actions spread">
        <p class="soft">Whatever you edit is kept here, in this browser only.</p>
        <button type="button" class="button" data-first onClick={startNew}>
          New scenario
        </button>
      </div>
      {refusal.value && <Callout status="error" text={refusalTexts[refusal.value]} />}
      {failed && <Callout status="error" text="The browser's storage has no room for that." live />}
      {last && (
        <Callout status="note" text={`Deleted “${nameOf(last)}”.`} live>
          <button type="button" class="button" onClick={() => restore(last)}>
            Restore
          </button>
        </Callout>
      )}
      {all.length ? (
        <ul class="saved" aria-label="Saved scenarios">
          {all.map(row)}
        </ul>
      ) : (
        <p class="empty">Nothing yet. Edit an example, or import something of your own.</p>
      )}
    </Dialog>
  );
}
