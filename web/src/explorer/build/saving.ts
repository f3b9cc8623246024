// The one build, which the Build tab and the Text tab both start.
import type { BuildRequest, OtherBuild, Plan } from "../../core/api.gen.ts";
import { type CallOptions, Failure } from "../../ui/core.ts";
import { runJob } from "../../ui/job.ts";
import { save } from "../../ui/save.ts";
import { keepBuilt, recallBuilt } from "../project/kept.ts";
import type { Session } from "../session.ts";

export async function buildRequest({ state, projects }: Session): Promise<BuildRequest> {
	const { language } = state.textQuery;
	const others: OtherBuild[] = [];
	for (const { key, summary } of projects.others) {
		const { id: project, name, built: patches } = summary;
		if (patches) others.push({ project, name, patches, resources: await recallBuilt(key) });
	}
	return { language, reserved: others.flatMap(({ patches }) => patches), others };
}

/** A plan, and the key of the project that it is for. */
interface CheckedBuild extends Plan {
	project: string;
}

/** A check can take long, and meanwhile the user may choose another project, or another tab may delete this one. */
function needOpen({ projects }: Session, project: string): void {
	if (projects.state.key === project) return;
	const cause = "nothing was built, because another project has been opened meanwhile";
	throw new Failure([{ file: "", cause, fix: "Choose the project that you want, and build again." }]);
}

/** Checks the build, once it is known what other tabs have built and which files have changed on disk. */
export async function planAfresh(session: Session): Promise<CheckedBuild> {
	const { projects } = session;
	const project = projects.state.key;
	await projects.lookAgain();
	const request = await buildRequest(session);
	const plan = await runJob("Checking the build", (options) => projects.ask("plan", request, options));
	needOpen(session, project);
	return { ...plan, project };
}

export async function saveBuild(session: Session, { file, bytes, project }: CheckedBuild): Promise<void> {
	const { core, projects } = session;
	const request = await buildRequest(session);
	const build = async (options: CallOptions) => {
		needOpen(session, project);
		const built = await core.produce("build", request, options);
		await keepBuilt(project, await core.call("builtResources", {}));
		return built;
	};
	// The project remembers the names of its patches, so building is a change.
	await save({ name: file, size: bytes, command: "packice build GAME FOLDER -o out" }, (options) =>
		projects.change(() => build(options), { reloads: false }),
	);
}
