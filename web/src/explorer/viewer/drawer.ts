import type { Inside, Spot, Subject } from "../../core/api.gen.ts";
import type { Session } from "../session.ts";

/** One copy on show. */
export interface Showing {
	session: Session;
	subject: Subject;
	inside: Inside;
	/** Aborts when it is taken off the screen. */
	gone: AbortSignal;
}

/** Draws one kind of view. None knows a resource's type. */
export type Drawer = (showing: Showing) => HTMLElement;

/** The spot in this copy that a link or a search has led to. */
export function spotIn({ session, subject }: Showing): (Spot & { visit: number }) | undefined {
	const { choice } = session.state;
	return !subject.in && choice?.name === subject.name ? choice.spot : undefined;
}
