/** A value that others can watch. */
export class Signal<Value> {
    private readonly watchers: ((value: Value) => void)[] = [];

    constructor(private current: Value) {}

    get value(): Value {
        return this.current;
    }

    set(value: Value): void {
        if (value !== this.current) {
            this.current = value;
            for (const watcher of this.watchers) {
                watcher(value);
            }
        }
    }

    /** Calls the watcher now, and after each change. */
    watch(watcher: (value: Value) => void): void {
        this.watchers.push(watcher);
        watcher(this.current);
    }
}

export function watchAll(
    signals: readonly { watch(watcher: () => void): void }[],
    watcher: () => void,
): void {
    for (const signal of signals) {
        signal.watch(watcher);
    }
}
