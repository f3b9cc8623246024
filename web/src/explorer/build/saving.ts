// The one build, which the Build tab and the Text tab both start.
import type { BuildRequest, Plan } from "../../core/api.gen.ts";
import { runJob } from "../../ui/job.ts";
import { save } from "../../ui/save.ts";
import type { Session } from "../session.ts";

export const buildRequest = ({ state, projects }: Session): BuildRequest => ({
	language: state.textQuery.language,
	reserved: projects.reserved,
});

/** Checks the build, once it is known what other tabs have built and which files have changed on disk. */
export async function planAfresh(session: Session): Promise<Plan> {
	await session.projects.lookAgain();
	return runJob("Checking the build", (options) => session.projects.ask("plan", buildRequest(session), options));
}

export async function saveBuild(session: Session, { file, bytes }: Plan): Promise<void> {
	const { core, projects } = session;
	const request = buildRequest(session);
	// The project remembers the names of its patches, so building is a change.
	await save({ name: file, size: bytes, command: "packice build GAME FOLDER -o out" }, (options) =>
		projects.change(() => core.produce("build", request, options), { reloads: false }),
	);
}
