import { ROLES, type Role } from "@belay/store/views";
import { ROLE_WORDS } from "../../access/roles.ts";
import { RadioCards } from "../../ui/radio-cards.tsx";

const OPTIONS = ROLES.map((value) => ({ value, ...ROLE_WORDS[value] }));

export function RoleField(props: { chosen: Role; onChoose(role: Role): void }) {
  return <RadioCards label="Role" name="role" options={OPTIONS} {...props} />;
}
