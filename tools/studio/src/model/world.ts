// The page's view of the live mesh and its obstacles.

import { Lane, Superseded } from "../engine/lane";
import type { MeshFacts, Obstacle, Sources } from "../engine/types";
import { Signal } from "./signal";

export class World {
    readonly lane = new Lane("world");
    /** Changes with each bake and each obstacle. */
    readonly mesh = new Signal<MeshFacts | undefined>(undefined);
    readonly obstacles = new Signal<readonly Obstacle[]>([]);
    private generation = 0;
    private lastObstacleId = 0;

    /** Gives the names of the file's profiles. */
    async load(file: ArrayBuffer, profile: number, sources?: Sources): Promise<string[]> {
        const generation = ++this.generation;
        const profiles = await this.lane.call("load", file, profile, sources);
        await this.carve(generation);
        return profiles;
    }

    unload(): void {
        this.generation++;
        this.mesh.set(undefined);
    }

    async addObstacle(shape: Omit<Obstacle, "id">): Promise<void> {
        const id = ++this.lastObstacleId;
        try {
            await this.setObstacles([...this.obstacles.value, { ...shape, id }]);
        } catch (error) {
            if (!(error instanceof Superseded)) {
                await this.removeObstacle(id);
                throw error;
            }
        }
    }

    removeObstacle(id: number): Promise<void> {
        return this.setObstacles(this.obstacles.value.filter((obstacle) => obstacle.id !== id));
    }

    private async setObstacles(obstacles: readonly Obstacle[]): Promise<void> {
        this.obstacles.set(obstacles);
        if (this.mesh.value) {
            await this.carve(this.generation);
        }
    }

    private async carve(generation: number): Promise<void> {
        await this.lane.call("setObstacles", this.obstacles.value);
        const mesh = await this.lane.call("describe");
        if (generation !== this.generation) {
            throw new Superseded();
        }
        this.mesh.set(mesh);
    }
}
