// The messages between the page and its workers.

import type { LevelService } from "./level-service";
import type { WorldService } from "./world-service";

export interface Services {
    readonly level: LevelService;
    readonly world: WorldService;
}

export interface Request {
    readonly service: keyof Services;
    readonly method: string;
    readonly values: readonly unknown[];
}

/** Requests are answered in order. */
export type Response =
    | { readonly kind: "progress"; readonly done: number; readonly total: number }
    | { readonly kind: "result"; readonly value: unknown }
    | { readonly kind: "failure"; readonly message: string };

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
