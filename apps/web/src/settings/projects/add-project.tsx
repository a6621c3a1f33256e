"use client";

import { useRouter } from "next/navigation";
import { AddButton } from "../../changes/add-button.tsx";
import { FormDialog, InputField } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { overviewHref } from "../../url/href.ts";

export function AddProject() {
  return <AddButton label="Add project" dialog={(close) => <ProjectForm onClose={close} />} />;
}

function ProjectForm({ onClose }: { onClose(): void }) {
  const change = useChange();
  const router = useRouter();
  function add(form: FormData) {
    const name = String(form.get("name")).trim();
    change.request("POST", "/projects", { name }, () =>
      router.push(overviewHref({ project: name })),
    );
  }
  return (
    <FormDialog title="Add a project" action="Add" {...{ change, onClose }} onSubmit={add}>
      <InputField label="Name" name="name" required placeholder="support-agent" />
    </FormDialog>
  );
}
