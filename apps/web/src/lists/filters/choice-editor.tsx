import type { ErrorGroups } from "@belay/store/views";
import { Check } from "lucide-react";
import { useEffect, useState } from "react";
import { MarkIcon } from "../../meaning/mark-badges.tsx";
import { href } from "../../url/href.ts";
import type { EditorProps } from "./facet-editor.tsx";
import type { Choice, ChoiceFacet } from "./facets.ts";
import { Menu, MenuItem } from "./menu.tsx";

export function ChoiceEditor(props: EditorProps<ChoiceFacet>) {
  const { choices } = props.facet;
  if (choices === "errorGroups") return <ErrorChoices {...props} />;
  const list = Array.isArray(choices)
    ? choices
    : props.names[choices].map((name) => ({ value: name, label: name }));
  return <Choices {...props} choices={list} />;
}

interface ChoicesProps extends EditorProps<ChoiceFacet> {
  choices: Choice[];
  empty?: string;
}

function Choices({ facet, search, onChange, choices, empty = "None found" }: ChoicesProps) {
  const value = search[facet.key];
  const chosen = facet.several ? (value?.split(",") ?? []) : [value];
  function toggle(word: string) {
    const others = facet.several ? chosen.filter((other) => other !== word) : [];
    onChange({ [facet.key]: (chosen.includes(word) ? others : [...others, word]).join() });
  }
  return (
    <Menu label={facet.label} empty={empty}>
      {choices.map(({ value, label, kind }, index) => (
        // cmdk trims a value, and two names may differ only in their spaces.
        <MenuItem
          key={value}
          value={`${index}`}
          label={label}
          aria-checked={chosen.includes(value)}
          onSelect={() => toggle(value)}
        >
          {kind && <MarkIcon kind={kind} />}
          <span title={label} className="grow truncate">
            {label}
          </span>
          {chosen.includes(value) && <Check />}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** Asked for only when they are wanted, so that every other filter stays quick. */
function ErrorChoices(props: EditorProps<ChoiceFacet>) {
  const { project, tool } = props.search;
  const [state, setState] = useState<Pick<ChoicesProps, "choices" | "empty">>({
    choices: [],
    empty: "Loading…",
  });
  useEffect(() => {
    fetch(href("/api/v1/error-groups", { project, tool }))
      .then((response): Promise<ErrorGroups> => response.json())
      .then(({ groups }) => groups.map(({ id, message }) => ({ value: `${id}`, label: message })))
      .then(
        (choices) => setState({ choices }),
        () => setState({ choices: [], empty: "The errors could not be read" }),
      );
  }, [project, tool]);
  return <Choices {...props} {...state} />;
}
