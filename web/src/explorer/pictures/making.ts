// Makes a texture of a picture, and puts it in the open project.
import type { GivenPicture, PlannedPicture } from "../../core/api.gen.ts";
import { randomID } from "../../storage/ids.ts";
import { Cancelled, Failure } from "../../ui/core.ts";
import { Turns } from "../../ui/turns.ts";
import { Batch } from "../project/batch.ts";
import type { Session } from "../session.ts";
import { encode, withEncoders } from "./encoders.ts";

export interface Order {
	picture: GivenPicture;
	/** The picture's bytes, unless it came with an input. */
	file?: Blob;
	scale: boolean;
	/** The key of the project that it is for. */
	project: string;
	signal: AbortSignal;
	/** Called once the picture is accepted, while Go has its pixels. */
	onPlanned?: (planned: PlannedPicture) => unknown;
	onProgress: (share: number) => void;
}

/** Go holds one picture at a time. */
const turns = new Turns();

/** If the result has wrongSize, nothing was made. A failure names the picture. */
export function makeTexture(session: Session, order: Order): Promise<PlannedPicture> {
	const { core } = session;
	return turns.take(async () => {
		if (order.signal.aborted) throw new Cancelled();
		try {
			return await withEncoders(() => make(session, order));
		} catch (error) {
			if (!(error instanceof Failure)) throw error;
			throw new Failure(error.faults.map((fault) => ({ ...fault, file: fault.file || order.picture.path })));
		} finally {
			// This fails only if the worker has gone, and the picture with it.
			core.call("forgetPicture", {}).catch(() => undefined);
		}
	});
}

async function make({ core, projects }: Session, order: Order): Promise<PlannedPicture> {
	const { picture, scale, signal } = order;
	const needSameProject = () => {
		if (projects.state.key === order.project) return;
		const cause = "another project was opened before its texture was finished";
		throw new Failure([{ file: "", cause, fix: "Open its project, and give it again." }]);
	};
	needSameProject();
	const file = order.file && core.lendOne(picture.path, order.file);
	const planned = await projects
		.ask("planPicture", { ...picture, file, scale }, { signal })
		.finally(() => file && core.takeBack(file));
	if (planned.wrongSize) return planned;
	await order.onPlanned?.(planned);

	const strips = await core.produce("pictureStrips", {}, { signal });
	const blocks = core.lendOne("blocks", await encode(planned.format, strips, signal, order.onProgress));
	const id = randomID();
	const { result, output } = await core
		.produce("finishPicture", { blocks, batch: id }, { signal })
		.finally(() => core.takeBack(blocks));
	const batch = Batch.ofJoined({ bytes: output, files: result }, id);
	const lent = await batch.lend(core);
	await projects.change(
		() => {
			needSameProject();
			return core.call("addTexture", lent, { signal });
		},
		{ reloads: false, batch },
	);
	return planned;
}

export const sizeOf = ({ width, height }: PlannedPicture): string => `${width} × ${height}`;
