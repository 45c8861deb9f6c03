package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A teacher and two students, each in a browser of their own, from an empty server to the grades. */
class LabIT extends NotebookTest {
    private static final String PASSWORD = "a long password";
    private static final String FIRST = "1. Cut the values into rows";
    private static final String SECOND = "2. Lengths to splits";
    private static final String BOARDINGS = "boardings = tf.RaggedTensor.from_row_lengths(counts, stops)\nboardings";
    private static final String WRONG_ROWS =
            "boardings = tf.RaggedTensor.from_row_lengths(counts, [1, 1, 1, 1, 1, len(counts) - 5])\nboardings";
    private static final List<String> OTHER_ANSWERS = List.of(
            "def to_splits(lengths): return tf.pad(tf.cumsum(lengths), [[1, 0]])",
            "def from_log(ids, values, buses): return tf.RaggedTensor.from_value_rowids(values, ids, buses)",
            "def row_means(rt): return tf.constant([sum(r) / max(len(r), 1) for r in rt.to_list()])",
            "def busy_stops(rt, least): return tf.ragged.boolean_mask(rt, rt >= least)",
            "routes = tf.RaggedTensor.from_row_splits(boardings, [0, 2, 5, 6]); per_route = tf.reduce_sum(routes, [1, 2])");

    private static Server server;

    @BeforeAll
    static void startServer() {
        server = new Server(
                "--deckle.mode=classroom", "--server.address=127.0.0.1", "--deckle.admin-password=" + PASSWORD);
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    String serverUrl() {
        return server.url();
    }

    @Test
    void aTeacherAndTwoStudentsGoThroughALab() throws IOException {
        Page teacher = page;
        String joinLink = makeClass();
        String bensLink = addClassList();
        previewAndPublish();

        Page ada = enterAndOpen(joinLink, "ada");
        String adasNumbers = page.locator(".printed").first().innerText();
        theLabsCellsStay();
        learnFromAMistake();
        for (int exercise = 2; exercise <= 6; exercise++) {
            answer(exercise, OTHER_ANSWERS.get(exercise - 2));
        }
        submit("8 of 8");

        enterAndOpen(bensLink, null);
        assertThat(page.locator(".printed").first()).not().hasText(adasNumbers);
        answer(1, "counts = []; stops = []; " + BOARDINGS);
        assertThat(check(FIRST)).containsText("checks use the lab's own");
        answer(1, WRONG_ROWS);
        assertThat(check(FIRST)).hasText("right values, wrong row partition");
        answer(2, "def to_splits(lengths): return [0, 2, 2, 5] if len(lengths) == 3 else 0");
        submit("0 of 8");
        Page ben = page;

        page = teacher;
        watchTheBoard();
        mendAndRegrade();
        review();
        List<String> grades = Files.readAllLines(
                page.waitForDownload(() -> link("Grades").click()).path());
        Assertions.assertThat(grades.get(0)).contains("\"student\",\"" + FIRST + "\",\"" + SECOND + "\"");
        Assertions.assertThat(grades.get(1)).startsWith("\"ada\",1.0,1.0,1.0,2.0,1.0,2.0,8.0,8.0,");
        Assertions.assertThat(grades.get(2))
                .startsWith("\"ben\",0.0,1.0,0.0,0.0,0.0,0.0,1.5,8.0,")
                .endsWith("\"Ben Example\",0.5,\"Mind the <rows>.\"");

        ben.reload();
        assertThat(ben.locator(".lab-heading")).containsText("Submitted: 1.5 of 8");
        assertThat(ben.locator(".remarks")).containsText("Mind the <rows>.");
        ada.reload();
        assertThat(ada.locator(".check-bar").first()).containsText("Last check: correct");
        page = ada;
        awaitRun();
        look("top");
        assertThat(ada.locator(".cell[data-role=answer]").first()).containsText("from_row_lengths(counts, stops)");
    }

    private String makeClass() {
        page.navigate("/");
        page.getByLabel("Username").fill("admin");
        page.getByLabel("Password").fill(PASSWORD);
        button("Sign in").click();
        page.locator("input[name=name]").fill("Tensors 101");
        press("Enter");
        return page.locator(".joining .copyable input").inputValue();
    }

    private String addClassList() throws IOException {
        button("Add a class list").click();
        page.getByLabel("Paste rows").fill("Tuesday group\n\nSurname;First name;Username\nExample;Ben;ben");
        look("class-list");
        button("Add 1 student").click();
        List<String> links = Files.readAllLines(page.waitForDownload(
                        () -> button("Save the links, for a mail merge").click())
                .path());
        button("Close").click();
        return links.get(1).replace("ben,Ben Example,", "");
    }

    private void previewAndPublish() {
        page.getByLabel("New lab").selectOption("Row partitions");
        look("class");
        button("Add as a draft").click();
        button("Preview as a student").click();
        awaitRun();
        Assertions.assertThat(page.content()).doesNotContain("SOLUTION", "dk.solution");
        assertThat(check(FIRST)).hasText("not answered yet");
        link("Back to the lab").click();
        page.getByLabel("Due").fill("2999-03-01T17:00");
        page.waitForResponse(response -> response.request().method().equals("PATCH"), () -> press("Enter"));
        button("Publish").click();
        assertThat(page.locator(".eyebrow")).containsText("Published");
    }

    /** With no username, the link is one from the class list. */
    private Page enterAndOpen(String link, String username) {
        page = anotherBrowser();
        page.navigate(link);
        if (username != null) {
            page.locator("input[name=username]").fill(username);
        }
        page.locator("input[name=password]").fill(PASSWORD);
        press("Enter");
        if (username == null) {
            link("Tensors 101").click();
        }
        link("Row partitions").click();
        awaitRun();
        assertThat(page.locator(".lab-heading")).containsText("2999");
        return page;
    }

    private void theLabsCellsStay() {
        int cells = page.locator(".cell").count();
        cell(3).focus();
        press("d", "d", "Enter", "m");
        assertThat(page.locator(".toast")).containsText("part of the lab");
        assertThat(editor(3)).hasCount(0);
        press("b");
        run(4, "print('mine', len(stops))");
        assertThat(printed(4)).hasText("mine 6");
        assertThat(page.locator(".cell")).hasCount(cells + 1);
        button("Dismiss").click();
    }

    private void learnFromAMistake() {
        answer(1, WRONG_ROWS);
        assertThat(check(FIRST)).hasText("right values, wrong row partition");
        look("student");
        button("Reset " + FIRST).click();
        assertThat(page.locator(".cell[data-role=answer]").first()).containsText("YOUR CODE HERE");
        assertThat(printed(4)).hasText("mine 6");
        answer(1, BOARDINGS);
        assertThat(check(FIRST)).hasText("correct");
    }

    private void watchTheBoard() {
        assertThat(row("ada").locator(".square[data-passed=true]")).hasCount(6);
        assertThat(row("ben")).containsText("0 of 8");
        assertThat(page.locator(".mistakes li").first()).containsText("2 studentsright values, wrong row partition");
        look("board");
        link("Ben Example").click();
        assertThat(page.locator(".reading")).containsText("len(counts) - 5");
        assertThat(page.locator(".marks li")).hasCount(6);
        look("student-work");
        page.getByLabel("Version").selectOption("As it is now");
        assertThat(page.locator(".marks")).isHidden();
        page.goBack();
    }

    /** The teacher decides that the example which students see is enough for the second exercise. */
    private void mendAndRegrade() {
        button("Edit the notebook").click();
        awaitRun();
        replace(
                page.locator(".cell").filter(new Locator.FilterOptions().setHasText("[0, 2, 2, 5]")),
                "### BEGIN HIDDEN TESTS\ndk.check(to_splits(tf.constant([2, 0, 3], tf.int64)), [0, 2, 2, 5])\n### END HIDDEN TESTS");
        button("Update the lab").click();
        button("Regrade").click();
        assertThat(row("ben")).containsText("1 of 8");
        assertThat(row("ben").locator(".square[data-passed=true]")).hasCount(1);
    }

    private void review() {
        link("Ben Example").click();
        page.getByLabel("Remarks").fill("Mind the <rows>.");
        page.getByLabel("Extra points").fill("0.5");
        button("Send to the student").click();
        assertThat(page.locator(".toast")).containsText("Sent");
        assertThat(page.locator(".review h2")).hasText("Submitted: 1.5 of 8");
        link("Row partitions").click();
        assertThat(row("ben")).containsText("1.5 of 8");
    }

    private void answer(int exercise, String code) {
        replace(page.locator(".cell[data-role=answer]").nth(exercise - 1), code);
    }

    private void replace(Locator cell, String code) {
        cell.scrollIntoViewIfNeeded();
        cell.locator(".cm-content").click();
        press("ControlOrMeta+a");
        page.keyboard().insertText(code);
        press("Control+Enter");
        awaitRun();
    }

    private Locator check(String exercise) {
        button("Check " + exercise).click();
        return page.locator(".check-bar", new Page.LocatorOptions().setHas(button("Check " + exercise)))
                .locator(".verdict");
    }

    private void submit(String score) {
        button("Submit").click();
        assertThat(page.locator("dialog h2")).hasText("Submitted: " + score);
        look("submitted");
        button("Close").click();
    }

    private Locator row(String username) {
        return page.locator(".board tbody tr").filter(new Locator.FilterOptions().setHasText(username));
    }

    private Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private void look(String name) {
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        screenshot("labs/" + name + "-dark");
        assertAccessible();
        screenshot("labs/" + name);
    }
}
