import type { UserView, Visit } from "@belay/store/views";
import { ROLE_WORDS } from "../../access/roles.ts";
import { RemoveButton } from "../../changes/remove-button.tsx";
import type { TimeFormat } from "../../format/times.ts";
import { Ago } from "../../ui/ago.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Item, Section } from "../section.tsx";
import { AddUser } from "./add-user.tsx";
import { EditUser } from "./edit-user.tsx";

interface UsersProps {
  users: readonly UserView[];
  visit: Visit;
  time: TimeFormat;
}

export function Users({ users, visit, time }: UsersProps) {
  const about = !visit.login && (
    <>
      Login is off, so whoever reaches this server is an admin. Users that you add now sign in once
      it is started with <code className="text-xs whitespace-nowrap">--login</code> or off loopback.
    </>
  );
  return (
    <Section id="users" about={about} action={<AddUser />}>
      <ul>
        {users.map((user) => (
          <UserItem key={user.id} user={user} isSelf={user.id === visit.user?.id} time={time} />
        ))}
      </ul>
    </Section>
  );
}

function UserItem({ user, isSelf, time }: { user: UserView; isSelf: boolean; time: TimeFormat }) {
  const { id, email, role, hasPassword, lastLoginAt } = user;
  const title = (
    <>
      <span className="truncate">{email}</span>
      <Badge>{ROLE_WORDS[role].label}</Badge>
    </>
  );
  const facts = (
    <>
      {isSelf && <span>You</span>}
      {lastLoginAt ? (
        <Ago deed="Signed in" at={lastLoginAt} time={time} />
      ) : (
        <span>Never signed in</span>
      )}
      {!hasPassword && <span>No password</span>}
    </>
  );
  return (
    <Item name={title} facts={facts}>
      <div className="flex">
        <EditUser user={user} />
        <RemoveButton what={email} path={`/users/${id}`}>
          {isSelf ? "You" : "They"} are signed out, and cannot sign in again. Notes and resolutions
          keep their author.
        </RemoveButton>
      </div>
    </Item>
  );
}
