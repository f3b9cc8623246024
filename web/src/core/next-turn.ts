/** Lets other tasks run. A message comes round sooner than a timer, which browsers hold back by 4 ms. */
export function nextTurn(): Promise<void> {
	return new Promise((resume) => {
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = () => {
			port1.close();
			resume();
		};
		port2.postMessage(null);
	});
}
