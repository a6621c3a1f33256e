import type { KeyView } from "@belay/store/views";
import { RemoveButton } from "../../changes/remove-button.tsx";
import type { TimeFormat } from "../../format/times.ts";
import { Ago } from "../../ui/ago.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Item, Section } from "../section.tsx";
import { CreateKey } from "./create-key.tsx";
import { SCOPE_WORDS } from "./scopes.ts";

interface KeysProps {
  keys: readonly KeyView[];
  url: string;
  login: boolean;
  time: TimeFormat;
}

export function Keys({ keys, url, login, time }: KeysProps) {
  const about = login
    ? keys.length === 0 && "None yet. An agent needs a key to send traces to this project."
    : "Login is off, so nothing needs a key yet. Those that you create now work once it is on.";
  const activeFirst = keys.toSorted((a, b) => Number(!!a.revokedAt) - Number(!!b.revokedAt));
  return (
    <Section id="keys" about={about} action={<CreateKey url={url} />}>
      <ul>
        {activeFirst.map((key) => (
          <KeyItem key={key.id} apiKey={key} time={time} />
        ))}
      </ul>
    </Section>
  );
}

function KeyItem({ apiKey, time }: { apiKey: KeyView; time: TimeFormat }) {
  const { id, name, scope, hint, createdAt, lastUsedAt, revokedAt } = apiKey;
  const title = (
    <>
      <span className={revokedAt ? "truncate text-muted line-through" : "truncate"}>{name}</span>
      <Badge>{SCOPE_WORDS[scope].label}</Badge>
    </>
  );
  const facts = (
    <>
      <code className="text-xs">{hint}</code>
      <Ago deed="Created" at={createdAt} time={time} />
      {lastUsedAt ? <Ago deed="Last used" at={lastUsedAt} time={time} /> : <span>Never used</span>}
      {revokedAt && <Ago deed="Revoked" at={revokedAt} time={time} />}
    </>
  );
  return (
    <Item name={title} facts={facts}>
      {!revokedAt && (
        <RemoveButton verb="Revoke" what={name} path={`/keys/${id}`}>
          Whatever uses this key is refused within seconds. This cannot be undone.
        </RemoveButton>
      )}
    </Item>
  );
}
