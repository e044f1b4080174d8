import { fragment, isUntouchedExample } from "../state/work";
import { Callout } from "../ui/callout";
import { CopyButton } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { count } from "../ui/text";
import { useLink, usePrivacy } from "./privacy";

/** The length past which some chat services cut a message. */
const chatLimit = 2000;

function LinkField({ label, link }: { label: string; link: string | undefined }) {
  return (
    <input
      type="text"
      readOnly
      aria-label={label}
      value={link ?? ""}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

export function ShareDialog() {
  const { outgoing, isExact, choice, contents } = usePrivacy();
  const { link, failure } = useLink(outgoing);
  const short = isUntouchedExample.value ? location.origin + location.pathname + fragment.value : undefined;
  return (
    <Dialog title="Share" wide={!short}>
      {choice}
      {failure && <Callout status="error" text={failure} live />}
      <div class="link-row">
        <LinkField label="Link" link={link} />
        <CopyButton text={link} label={isExact ? "Copy exact link" : "Copy link"} primary={!isExact} />
      </div>
      <p class="soft link-length">
        {link && `${count(link.length, "character")}. It opens on this stage and step. No server stores it.`}
        {link &&
          link.length > chatLimit &&
          " Some chat services cut a link this long. Minimise, under Export, may shorten it."}
      </p>
      {short && (
        <div class="link-row">
          <LinkField label="Short link to this example" link={short} />
          <CopyButton text={short} label="Copy short link" />
        </div>
      )}
      {contents}
    </Dialog>
  );
}
