package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Getting into a classroom, and managing who else may. */
class AccountsIT extends NotebookTest {
    private static Server server;

    @BeforeAll
    static void startServer() {
        server = Caller.startClassroom();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    String serverUrl() {
        return server.url();
    }

    private Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    private Locator heading() {
        return page.getByRole(AriaRole.HEADING, new Page.GetByRoleOptions().setLevel(1));
    }

    private void signIn(String username, String password) {
        field("Username").fill(username);
        field("Password").fill(password);
        button("Sign in").click();
    }

    private void look(String name) {
        assertAccessible();
        screenshot("classroom/" + name);
    }

    @Test
    void aStudentJoinsByLinkAndGetsANewPasswordFromTheTeacher() {
        page.onDialog(Dialog::accept);
        page.navigate("/");
        expectConsoleError("status of 401");
        signIn("admin", "not the password");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("wrong");
        look("sign-in");
        signIn("admin", Caller.PASSWORD);
        field("Name of a new class").fill("Tensors <b>101</b>");
        look("classes");
        button("Make the class").click();
        String joinLink = field("Join link").inputValue();
        String classPage = page.url();
        button("Show to the room").click();
        look("projected");

        context.clearCookies();
        page.navigate(joinLink);
        field("Username").fill("Zoë Adler");
        field("Password").fill(Caller.PASSWORD);
        look("join");
        button("Join").click();
        assertThat(heading()).hasText("Tensors <b>101</b>");
        page.locator("#account").click();
        button("Sign out").click();
        assertThat(heading()).hasText("Sign in");

        page.navigate(classPage);
        signIn("admin", Caller.PASSWORD);
        assertThat(button("Remove Zoë Adler")).isVisible();
        look("class");
        button("Reset password of Zoë Adler").click();
        String resetLink = field("One-time link").inputValue();
        look("reset");

        context.clearCookies();
        page.navigate(resetLink);
        field("Password").fill("a password of her own");
        look("welcome");
        button("Save and sign in").click();
        assertThat(page.locator("#account")).hasText("Zoë Adler");
    }

    @Test
    void aNotebookIsSavedWithItsFileSharedAndRevoked() {
        id = Caller.admin(server.url())
                .call("POST", "/notebooks", Map.of("title", "Rows", "cells", List.of(Map.of("source", "1"))))
                .get("id")
                .asString();
        page.navigate("/notebooks/" + id);
        signIn("admin", Caller.PASSWORD);
        awaitRun();
        button("Data files").click();
        page.waitForResponse(
                response -> response.url().endsWith("/rows.json") && response.ok(),
                () -> panel().locator("input[type=file]")
                        .setInputFiles(
                                new FilePayload("rows.json", "application/json", "[[3, 1], [], [4]]".getBytes(UTF_8))));
        run(1, "dk.load('rows.json') * 2");
        assertThat(picture(1, "ragged")).isVisible();
        awaitSaved();
        choose("More for this notebook", "Share a read-only link");
        button("Make a read-only link").click();
        String link = field("Read-only link").inputValue();
        look("share");

        var cookies = context.cookies();
        context.clearCookies();
        page.navigate(link);
        assertThat(page.locator("[data-view=ragged]").first()).containsText("8");
        look("shared");

        context.addCookies(cookies);
        page.navigate("/notebooks/" + id);
        choose("More for this notebook", "Share a read-only link");
        button("Revoke the link").click();
        assertThat(button("Make a read-only link")).isVisible();
        expectConsoleError("status of 404");
        page.navigate(link);
        assertThat(heading()).hasText("This link did not open");
    }

    @Test
    void editsOutlastASignOutAndStayWithTheirOwner() {
        Caller admin = Caller.admin(server.url());
        id = admin.call("POST", "/notebooks", Map.of("cells", List.of(Map.of("source", "1"))))
                .get("id")
                .asString();
        String code = admin.call("POST", "/classes", Map.of("name", "Shared computers"))
                .get("join_code")
                .asString();
        page.navigate("/notebooks/" + id);
        signIn("admin", Caller.PASSWORD);
        awaitRun();
        expectConsoleError("status of 401");
        expectConsoleError("status of 404");
        context.clearCookies();
        run(1, "print('kept')");
        assertThat(page.locator(".sign-in-again")).containsText("as admin");
        look("signed-out");

        Page own = page;
        page = context.newPage();
        page.navigate("/join/" + code);
        field("Username").fill("next");
        field("Password").fill(Caller.PASSWORD);
        button("Join").click();
        assertThat(heading()).hasText("Shared computers");
        page = own;
        // The page asks who is signed in after each save that does not find its notebook.
        for (int round = 0; round < 2; round++) {
            page.waitForResponse(response -> response.url().endsWith("/me") && response.ok(), () -> {});
        }
        org.assertj.core.api.Assertions.assertThat(
                        api("GET", "/notebooks", null).get("notebooks"))
                .isEmpty();

        field("Password").fill(Caller.PASSWORD);
        button("Sign in").click();
        assertThat(page.locator(".sign-in-again")).isHidden();
        awaitSaved();
        assertThat(printed(1)).hasText("kept");
        org.assertj.core.api.Assertions.assertThat(
                        admin.call("GET", "/notebooks/" + id, null).toString())
                .contains("kept");
    }

    @Test
    void aTokenIsMadeAndRevoked() {
        page.navigate("/account");
        signIn("admin", Caller.PASSWORD);
        field("What it is for").fill("Marking script");
        field("Your password").fill(Caller.PASSWORD);
        button("Make a token").click();
        Caller script = new Caller(server.url(), field("Token").inputValue());
        script.call("GET", "/me", null);
        button("Close").click();
        look("account");
        button("Revoke Marking script").click();
        assertThat(button("Revoke Marking script")).isHidden();
        org.assertj.core.api.Assertions.assertThat(
                        script.send("GET", "/me", null).statusCode())
                .isEqualTo(401);
    }
}
