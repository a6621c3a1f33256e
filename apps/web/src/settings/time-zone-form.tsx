"use client";

import { useState } from "react";
import { useIsAtLeast } from "../access/session.ts";
import { ChangeStatus } from "../changes/change-status.tsx";
import { InputField } from "../changes/form-dialog.tsx";
import { useChange } from "../changes/use-change.ts";
import { Button } from "../ui/button.tsx";

export function TimeZoneForm({ timeZone, zones }: { timeZone: string; zones: readonly string[] }) {
  const change = useChange();
  const isAdmin = useIsAtLeast("admin");
  const [typed, setTyped] = useState(timeZone);
  const zone = typed.trim();
  return (
    <form
      className="flex flex-col gap-3 border-t p-4"
      onSubmit={(event) => {
        event.preventDefault();
        change.request("PATCH", "/settings", { timeZone: zone });
      }}
    >
      <p className="text-muted">
        The review's weeks run from Monday to Monday in this zone, and an agent's usual hours are
        judged by it.
      </p>
      <div className="flex max-w-sm items-end gap-2">
        <InputField
          label="Zone"
          name="timeZone"
          required
          disabled={!isAdmin}
          suggestions={zones}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {isAdmin && (
          <Button type="submit" disabled={zone === timeZone || change.pending}>
            Save
          </Button>
        )}
      </div>
      <ChangeStatus change={change} />
    </form>
  );
}
