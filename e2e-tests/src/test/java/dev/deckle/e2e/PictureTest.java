package dev.deckle.e2e;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;

/** What a user does to a picture. A mark is found by the expression that gives it. */
abstract class PictureTest extends NotebookTest {
    static Locator mark(Locator picture, String code) {
        return picture.locator(".mark[data-code=\"" + code + "\"]");
    }

    static Locator lit(Locator picture, String code) {
        return picture.locator(".lit[data-lit=\"" + code + "\"]");
    }

    static Locator readout(Locator picture) {
        return picture.locator(".readout p");
    }

    static Locator control(Locator within, String name) {
        return within.getByRole(
                AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    String clipboard() {
        return (String) page.evaluate("navigator.clipboard.readText()");
    }

    /** Presses on the middle of one element and moves to the middle of another, without letting go. */
    void dragTo(Locator from, Locator to) {
        from.hover();
        page.mouse().down();
        BoundingBox box = to.boundingBox();
        page.mouse().move(box.x + box.width / 2, box.y + box.height / 2, new Mouse.MoveOptions().setSteps(4));
    }

    /** The label of a tick on a chart's horizontal axis. */
    static Locator tick(Locator picture, String text) {
        return picture.locator("[data-axis=x]").getByText(text, new Locator.GetByTextOptions().setExact(true));
    }
}
