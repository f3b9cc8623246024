// Encodes the pictures that came with files that were added to the project.
import type { Error as Fault, GivenPicture, PlannedPicture } from "../../core/api.gen.ts";
import { Cancelled, Failure } from "../../ui/core.ts";
import { runJob } from "../../ui/job.ts";
import { report, showFaults, showNote, showNotes } from "../../ui/notices.ts";
import type { Session } from "../session.ts";
import { makeTexture, sizeOf } from "./making.ts";

/** One that is refused does not stop the others. Cancel stops them all, and each that is left out is named. */
export async function encodeAdded(session: Session, pictures: GivenPicture[], scale = false): Promise<void> {
	const project = session.projects.state.key;
	const faults: Fault[] = [];
	const notes = new Set<string>();
	const toScale = new Map<GivenPicture, PlannedPicture>();
	await runJob("Encoding", async ({ signal, onProgress }) => {
		for (const [at, picture] of pictures.entries()) {
			const label = `Encoding ${picture.path.split("/").at(-1)}`;
			const progress = (share: number) => onProgress({ label, done: at + share, total: pictures.length });
			progress(0);
			try {
				const planned = await makeTexture(session, { picture, scale, project, signal, onProgress: progress });
				if (planned.note) notes.add(planned.note);
				if (!planned.wrongSize) continue;
				faults.push(planned.wrongSize);
				toScale.set(picture, planned);
			} catch (error) {
				faults.push(...faultsOf(picture, error));
			}
		}
	});
	showFaults(faults);
	showNotes([...notes]);
	offerToScale(session, toScale);
}

function faultsOf({ path }: GivenPicture, error: unknown): Fault[] {
	if (error instanceof Failure) return error.faults;
	const cause = error instanceof Cancelled ? "its encoding was cancelled, so it is left out" : String(error);
	return [{ file: path, cause, fix: "Add it again." }];
}

function offerToScale(session: Session, refused: Map<GivenPicture, PlannedPicture>): void {
	const [first] = refused;
	if (!first) return;
	const run = () => encodeAdded(session, [...refused.keys()], true).catch(report);
	if (refused.size > 1) showNote(`Packice can scale ${refused.size} pictures to fit.`, { label: "Scale them", run });
	else showNote(`Packice can scale ${first[0].path} to ${sizeOf(first[1])}.`, { label: "Scale it", run });
}
