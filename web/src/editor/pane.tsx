import { problems, report } from "../state/run";
import { changeFields, type Field, scenario } from "../state/work";
import { Choice, Menu, Switch, Tabs } from "../ui/controls";
import { showDialog } from "../ui/dialog";
import { Guard } from "../ui/guard";
import { Icon, StatusIcon } from "../ui/icon";
import { Prose, plain } from "../ui/text";
import { format } from "./assist";
import { activeView, Editor } from "./editor";
import { activeInput, derivedText, type Input, inputs, schemaAsForm, showInput } from "./inputs";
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
function fillOf(field: Field): "given" | "assumed" | undefined {
  if (!scenario.value[field]) return undefined;
  const isGuess = report.value?.assumptions?.some((a) => a.origin === "assumed" && a.input === field);
  return isGuess ? "assumed" : "given";
}

const fillWords = { given: "Filled in", assumed: "Filled in with a guess" };

function Fill({ of }: { of: keyof typeof fillWords | undefined }) {
  return of ? <span class="fill" data-fill={of} role="img" aria-label={fillWords[of]} /> : null;
}

function About({ input: { field, label, about, language } }: { input: Input }) {
  const own = !!scenario.value[field];
  const derived = !own && !!derivedText(field);
  const reset = own && resets[field];
  const { release, schemaSource } = report.value ?? {};
  return (
    <div class="about">
      <p>
        {derived && <span class="tag">{field === "schema" ? "Catalog" : "Derived"}</span>}
        {fillOf(field) === "assumed" && <span class="tag">Assumed</span>}
        <Prose text={(field === "schema" && schemaSource?.note) || `${about}.`} />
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
        {field === "schema" && release && <FetchSchema release={release} />}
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
  const active = activeInput.value;
  const hasTab = (input: Input) =>
    input.main || input === active || (input.language !== "line" && !!scenario.value[input.field]);
  const others = inputs.value.filter((input) => !hasTab(input));
  const tabs = inputs.value.filter(hasTab).map(({ field, label, about }) => ({
    id: field,
    title: plain(about),
    content: (
      <>
        {problems.value.some(({ range }) => range?.input === field) && <StatusIcon status="error" />}
        {label}
        <Fill of={fillOf(field)} />
      </>
    ),
  }));

  return (
    <section class="panel inputs" aria-label="Inputs">
      <div class="panel-head">
        <Tabs label="Inputs" panel="input" tabs={tabs} selected={active.field} onSelect={showInput} />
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
                  hint={scenario.value[field] ? <code>{scenario.value[field]}</code> : <Prose text={about} />}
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
      <div id="input" class="input" role="tabpanel" aria-labelledby={`input-${active.field}`}>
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
