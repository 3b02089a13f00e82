// The controls that choose what is seen: the stage, the colours, and the cut.

import { needsLevel, type Project } from "../model/project";
import { watchAll } from "../model/signal";
import type { Scenery, View } from "../view/scenery";
import type { Viewport } from "../view/viewport";
import { button, byId, choice, element, swatch } from "./dom";

const views: readonly (readonly [View, label: string, caption: string])[] = [
    ["voxels", "Voxels", "Every cell that a triangle touches. Grey ones are too steep, or face down."],
    [
        "floors",
        "Floors",
        "Cells with room to stand. Red ones are too near a wall or a drop, or not walkable.",
    ],
    ["distances", "Distance", "The lighter a cell, the further it is from the edge of its area."],
    ["regions", "Regions", "The floors, divided by watershed."],
    ["contours", "Contours", "Simplified outlines: yellow at walls, blue between regions and tiles."],
    ["polygons", "Polygons", "Convex polygons, before small islands are removed."],
    ["detail", "Detail", "Triangles that follow the height of the ground."],
    ["mesh", "Mesh", ""],
];

function buildStages(project: Project, scenery: Scenery): void {
    const stages = choice(
        scenery.view,
        views.map(([view, label]) => [view, label] as const),
    );
    byId("stages").append(stages);
    project.sources.watch((sources) => {
        for (const option of [...stages.querySelectorAll("button")].slice(0, -1)) {
            option.disabled = !sources;
            option.title = sources ? "" : needsLevel;
        }
    });
}

function buildCaption({ world }: Project, scenery: Scenery): void {
    const colors = choice(scenery.byIsland, [
        [false, "Areas"],
        [true, "Islands"],
    ]);
    const legend = element("span", { id: "legend" });
    byId("caption").append(colors, legend);
    watchAll([scenery.view, scenery.byIsland, scenery.coverage, world.mesh], () => {
        const view = scenery.view.value;
        colors.hidden = view !== "mesh";
        if (view !== "mesh") {
            legend.replaceChildren(`${views.find(([name]) => name === view)?.[2]} ${scenery.coverage.value}`);
        } else if (scenery.byIsland.value) {
            legend.replaceChildren("Ground of one island is joined without links.");
        } else {
            legend.replaceChildren(
                ...(world.mesh.value?.areas.map(({ color, name }) => swatch(color, name)) ?? []),
            );
        }
    });
}

/** The slider runs from just above the lowest ground to above the highest, where it cuts nothing. */
function buildCut(project: Project, scenery: Scenery, viewport: Viewport): void {
    const slider = byId<HTMLInputElement>("cut");
    const apply = (): void => {
        const bounds = scenery.bounds.value;
        const headroom = (project.survey.value ?? project.world.mesh.value)?.settings.agent_height ?? 0;
        const [low, high] = bounds ? [bounds.min[1] + headroom / 4, bounds.max[1] + headroom] : [0, 0];
        const height = slider.valueAsNumber < 1 ? low + (high - low) * slider.valueAsNumber : undefined;
        viewport.setCut(height);
        byId("cut-height").textContent = height?.toFixed(1) ?? "off";
    };
    slider.oninput = apply;
    scenery.bounds.watch(() => {
        slider.value = "1";
        apply();
    });
}

export function buildViews(project: Project, scenery: Scenery, viewport: Viewport): void {
    buildStages(project, scenery);
    buildCaption(project, scenery);
    buildCut(project, scenery, viewport);
    const level = button("Level", () => scenery.showsLevel.set(!scenery.showsLevel.value));
    level.title = "Show or hide the level's own triangles";
    scenery.showsLevel.watch((isShown) => level.setAttribute("aria-pressed", String(isShown)));
    project.geometry.watch((geometry) => {
        level.disabled = !geometry;
    });
    const fit = button("Fit", () => scenery.bounds.value && viewport.frame(scenery.bounds.value));
    fit.title = "Bring everything into view";
    byId("camera").append(level, fit);
}
