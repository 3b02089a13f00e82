// Works the built page as a user does: with clicks, keys and files.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import type { Point } from "../src/engine/types";

function findChromium(): string {
    const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
    const found = candidates.find((path) => existsSync(path));
    if (!found) {
        throw new Error("there is no chromium on the PATH");
    }
    return found;
}

/** Few pixels, as drawing them without a graphics card takes most of the time. */
const smallScreen = { viewport: { width: 1200, height: 720 }, deviceScaleFactor: 0.5 };

const drawnCanvas = "canvas[aria-busy=false]";

export class Driver {
    /** Uncaught errors, errors on the console, and requests for anything but the page. */
    readonly faults: string[] = [];

    private constructor(
        private readonly browser: Browser,
        readonly page: Page,
    ) {
        page.setDefaultTimeout(90_000);
        page.on("pageerror", (error) => this.faults.push(error.message));
        page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    }

    static async start(path: string, screen = smallScreen): Promise<Driver> {
        const args = ["--enable-unsafe-swiftshader", "--disable-quic"];
        const browser = await chromium.launch({ executablePath: findChromium(), args });
        const driver = new Driver(browser, await browser.newPage({ ...screen, offline: true }));
        const address = pathToFileURL(path).href;
        driver.page.on("request", (request) => {
            if (request.url() !== address && !request.url().startsWith("blob:")) {
                driver.faults.push(`requested ${request.url()}`);
            }
        });
        await driver.page.goto(address);
        await driver.baked();
        return driver;
    }

    close(): Promise<void> {
        return this.browser.close();
    }

    /** Waits for the bake under way, and gives the header's summary. */
    baked(): Promise<string> {
        return this.page.locator("#summary[data-state=ready]").innerText();
    }

    /** Waits until an element says something, and gives all that it says. */
    read(selector: string, hasText: string | RegExp): Promise<string> {
        return this.page.locator(`${selector}:visible`, { hasText }).innerText();
    }

    /** Without Playwright's checks, which wait for several frames of a renderer that has no graphics card. */
    press(name: string | RegExp): Promise<void> {
        return this.page.getByRole("button", { name, exact: true }).first().click({ force: true });
    }

    async set(key: string, value: string): Promise<void> {
        const box = this.page.locator(`input[name=${key}]`);
        await box.fill(value);
        await box.press("Enter");
    }

    async click(...points: Point[]): Promise<void> {
        const canvas = await this.page.locator(drawnCanvas).boundingBox();
        for (const point of points) {
            const pixel = await this.pixelOf(point);
            if (!pixel || !canvas) {
                throw new Error(`${point} is not on the screen`);
            }
            await this.page.mouse.click(canvas.x + pixel[0], canvas.y + pixel[1]);
        }
    }

    /** What the scene looks like, without the panels that lie over it. */
    async picture(): Promise<Buffer> {
        await this.page.locator(drawnCanvas).waitFor();
        return this.page.screenshot({ clip: { x: 240, y: 120, width: 560, height: 460 } });
    }

    pixelOf(point: Point): Promise<[x: number, y: number] | undefined> {
        return this.page.evaluate((at) => window.pixelOf(at), point);
    }

    async drag(button: "left" | "right"): Promise<void> {
        await this.page.mouse.move(500, 300);
        await this.page.mouse.down({ button });
        await this.page.mouse.move(540, 310);
        await this.page.mouse.up({ button });
    }

    drop(name: string, text: string): Promise<void> {
        return this.page.evaluate(
            (file) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([file.text], file.name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            },
            { name, text },
        );
    }

    open(name: string, contents: string | Buffer): Promise<void> {
        const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
        return this.page.setInputFiles("#picker", file);
    }

    async saveMesh(): Promise<Buffer> {
        await this.baked();
        return this.save("Save mesh");
    }

    saveConfig(): Promise<Buffer> {
        return this.save("Save config");
    }

    private async save(label: string): Promise<Buffer> {
        const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
        return readFileSync(await download.path());
    }
}
