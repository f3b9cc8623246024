import type { Inside, Subject } from "../../core/api.gen.ts";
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
