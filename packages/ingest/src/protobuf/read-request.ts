import { redactText } from "@belay/sdk/redaction";
import { type Message, REQUEST, RESOURCE, RESOURCE_SPANS, SCOPE, SCOPE_SPANS } from "../schema.ts";
import type { Origin } from "../spans.ts";
import { AttributeMap } from "./attribute-map.ts";
import { redactMessage } from "./redact-message.ts";
import { WireReader } from "./wire-reader.ts";

export interface Group {
  origin: Origin;
  resource: AttributeMap;
  /** Opens each of the group's spans in the reader. */
  spans: Iterable<void>;
}

/** Walks a request, one scope of one resource at a time. */
export function* readRequest(reader: WireReader): Generator<Group> {
  for (const _ of reader.eachNamed(REQUEST, "resourceSpans")) {
    const resource = readHead(reader, RESOURCE_SPANS, RESOURCE);
    const attributes = readResource(resource.bytes);
    for (const _ of reader.eachNamed(RESOURCE_SPANS, "scopeSpans")) {
      const scope = readHead(reader, SCOPE_SPANS, SCOPE);
      const origin = {
        resource: resource.bytes,
        resourceSchemaUrl: resource.schemaUrl,
        scope: scope.bytes,
        scopeSchemaUrl: scope.schemaUrl,
      };
      yield { origin, resource: attributes, spans: reader.eachNamed(SCOPE_SPANS, "spans") };
    }
  }
}

/** A group's resource or scope may follow its spans, so it is read in a pass of its own. */
function readHead(reader: WireReader, group: Message, head: Message) {
  const { pos, end } = reader;
  let bytes: Uint8Array = new Uint8Array();
  let schemaUrl = "";
  reader.eachField(group, (name) => {
    if (name === "schemaUrl") schemaUrl = redactText(reader.text());
    else if (name === "resource" || name === "scope") {
      const sent = reader.bytes();
      bytes = redactMessage(reader, head) ?? sent;
    }
  });
  reader.pos = pos;
  reader.end = end;
  return { bytes, schemaUrl };
}

function readResource(bytes: Uint8Array): AttributeMap {
  const reader = new WireReader(bytes);
  const attributes = new AttributeMap(reader);
  reader.eachField(RESOURCE, (name) => name === "attributes" && attributes.addOpenField());
  return attributes;
}
