/** Runs changes one at a time, in the order that they were asked for. One that fails does not stop the next. */
export class Turns {
	#last: Promise<unknown> = Promise.resolve();

	take<T>(change: () => Promise<T>): Promise<T> {
		const done = this.#last.then(change);
		this.#last = done.catch(() => undefined);
		return done;
	}
}
