import type { Action } from "@belay/sdk/conventions";
import type { PolicyDocument, Situation } from "@belay/sdk/protocol";

/** As it comes out of JSON, which leaves out a field that is undefined. */
export type AsJson<T> = T extends readonly (infer Item)[]
  ? readonly AsJson<Item>[]
  : T extends object
    ? { [K in keyof T as undefined extends T[K] ? never : K]: AsJson<T[K]> } & {
        [K in keyof T as undefined extends T[K] ? K : never]?: AsJson<T[K]>;
      }
    : T;

export interface PolicyKey {
  project: string;
  hash: string;
}

export interface Decision {
  situation: Situation;
  /** What the contract says. Null where it is silent. */
  stated: Action | null;
  /** What is really done. */
  action: Action;
}

export interface ContractView extends PolicyDocument {
  hash: string;
  announcedAt: string;
  decisions: Decision[];
  /** The tool states its effect, and an action for every situation. */
  decided: boolean;
}

export interface ContractsView {
  /** The latest policy of each tool and version: by name, then latest version first. */
  contracts: ContractView[];
  /** Seen in traces, but no policy has come. The version is empty where the spans name none. */
  toolsWithoutPolicy: { name: string; version: string }[];
}

export interface Policies {
  /** Rejects with `ConflictError` if the hash names another document. */
  putPolicy(key: PolicyKey, document: AsJson<PolicyDocument>): Promise<void>;
  getPolicy(key: PolicyKey): Promise<PolicyDocument | null>;
  getContracts(query: { project: string }): Promise<ContractsView>;
}
