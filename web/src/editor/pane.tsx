import { textIn } from "../project/fields";
import { FileTabs, FolderActions } from "../project/files";
import { newest, problems, report } from "../state/run";
import { changeFields, scenario } from "../state/work";
import { Choice, Menu, Switch, Tabs } from "../ui/controls";
import { showDialog } from "../ui/dialog";
import { Guard } from "../ui/guard";
import { Icon, StatusIcon } from "../ui/icon";
import { Prose, plain } from "../ui/text";
import { format } from "./assist";
import { activeView, Editor } from "./editor";
import {
  activeInput,
  activeTab,
  derivedText,
  directoryOf,
  filesUnder,
  type Input,
  inputs,
  schemaAsForm,
  showInput,
} from "./inputs";
import { Inspector } from "./inspector";
import { SchemaForm } from "./schema-form";
import { FetchSchema } from "./schema-source";

/** The inputs that a run can do without, and what the button that gives them back says. */
const resets: Record<string, string> = {
  state: "Derive it again",
  live: "Derive it again",
  result: "Derive it again",
  patch: "Use the provider's",
  schema: "Use the catalog's",
  values: "Clear",
  loggedPatch: "Clear",
  loggedDesiredState: "Clear",
  loggedError: "Clear",
  loggedPlan: "Clear",
  planned: "Plan the config instead",
};

/** Whether an input holds text of the scenario's own, and whether that is only ccplay's guess. */
function fillOf(field: string): "given" | "assumed" | undefined {
  if (!textIn(scenario.value, field) && !filesUnder(field).length) return undefined;
  const isGuess = report.value?.assumptions?.some((a) => a.origin === "assumed" && a.input === field);
  return isGuess ? "assumed" : "given";
}

const fillWords = { given: "Filled in", assumed: "Filled in with a guess" };

function Fill({ of }: { of: keyof typeof fillWords | undefined }) {
  return of ? <span class="fill" data-fill={of} role="img" aria-label={fillWords[of]} /> : null;
}

function About({ input: { field, label, about, language } }: { input: Input }) {
  const own = !!textIn(scenario.value, field);
  const derived = !own && !!derivedText(field);
  const reset = own && resets[field];
  const source = field === "schema" && !own ? newest.value?.report.schemaSource : undefined;
  const tag = field !== "schema" ? "Derived" : source?.standIn ? "Stand-in" : "Release's own";
  return (
    <div class="about">
      <p>
        {derived && (field !== "schema" || source) && <span class="tag">{tag}</span>}
        {own && field === "schema" && <span class="tag">Yours</span>}
        {fillOf(field) === "assumed" && <span class="tag">Assumed</span>}
        <Prose text={source?.note ?? `${about}.`} />
        {derived && " Edit it to make it yours."}
      </p>
      <div class="about-actions">
        {reset && (
          <button
            type="button"
            class="text-button"
            onClick={() => changeFields({ [field]: "" }, `Cleared ${label}.`)}
          >
            {reset}
          </button>
        )}
        {source && <FetchSchema />}
        <FolderActions />
        {(field === "schema" || field === "providerSchema") && (
          <button type="button" class="text-button" onClick={() => showDialog("import")}>
            Paste or drop one
          </button>
        )}
        {field === "providerSchema" && (
          <Switch
            label="Show the schema as"
            options={[
              [true, "Form"],
              [false, "JSON"],
            ]}
            value={schemaAsForm.value}
            onChange={(form) => {
              schemaAsForm.value = form;
            }}
          />
        )}
        {language === "hcl" && (
          <button
            type="button"
            class="text-button"
            title="Shift+Alt+F"
            onClick={() => activeView.value && format(activeView.value)}
          >
            Format
          </button>
        )}
      </div>
    </div>
  );
}

export function InputPane() {
  const [tab, active] = [activeTab.value, activeInput.value];
  const hasTab = (input: Input) =>
    input.main || input.field === tab.field || (input.language !== "line" && !!fillOf(input.field));
  const others = inputs.value.filter((input) => !hasTab(input));
  const tabs = inputs.value.filter(hasTab).map(({ field, label, about }) => ({
    id: field,
    title: plain(about),
    content: (
      <>
        {problems.value.some(
          ({ range }) => range && (range.input === field || range.input === directoryOf[field]),
        ) && <StatusIcon status="error" />}
        {label}
        <Fill of={fillOf(field)} />
      </>
    ),
  }));

  return (
    <section class="panel inputs" aria-label="Inputs">
      <div class="panel-head">
        <Tabs label="Inputs" panel="input" tabs={tabs} selected={tab.field} onSelect={showInput} />
        {others.length > 0 && (
          <Menu
            label="More inputs"
            class="button quiet"
            face={
              <>
                More
                <Fill of={others.map(({ field }) => fillOf(field)).find(Boolean)} />
                <Icon name="down" />
              </>
            }
          >
            {(close) =>
              others.map(({ field, label, about }) => (
                <Choice
                  key={field}
                  title={label}
                  hint={fillOf(field) ? <code>{textIn(scenario.value, field)}</code> : <Prose text={about} />}
                  onClick={() => {
                    close();
                    showInput(field, true);
                  }}
                />
              ))
            }
          </Menu>
        )}
      </div>
      <div id="input" class="input" role="tabpanel" aria-labelledby={`input-${tab.field}`}>
        <FileTabs />
        <About input={active} />
        {active.field === "providerSchema" && schemaAsForm.value ? (
          <Guard>
            <SchemaForm />
          </Guard>
        ) : (
          <Editor key={active.field} input={active} />
        )}
      </div>
      {report.value?.schemaSource && <Inspector />}
    </section>
  );
}
