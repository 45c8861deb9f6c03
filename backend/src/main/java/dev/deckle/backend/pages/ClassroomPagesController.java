package dev.deckle.backend.pages;

import dev.deckle.backend.http.ClassroomOnly;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@ClassroomOnly
@Controller
class ClassroomPagesController {
    private final Pages pages;

    ClassroomPagesController(Pages pages) {
        this.pages = pages;
    }

    @GetMapping("/sign-in")
    ModelAndView signIn() {
        return pages.drawnBy("sign-in", "Sign in");
    }

    @GetMapping({"/join", "/join/*"})
    ModelAndView join() {
        return pages.drawnBy("join", "Join a class");
    }

    @GetMapping("/welcome")
    ModelAndView welcome() {
        return pages.drawnBy("welcome", "Choose a password");
    }

    @GetMapping("/account")
    ModelAndView account() {
        return pages.drawnBy("account", "Account");
    }

    @GetMapping("/classes")
    ModelAndView classes() {
        return pages.drawnBy("classes", "Classes");
    }

    @GetMapping("/classes/*")
    ModelAndView schoolClass() {
        return pages.drawnBy("class", "Class");
    }

    @GetMapping("/labs/*")
    ModelAndView lab() {
        return pages.drawnBy("lab", "Lab");
    }

    @GetMapping("/shared/*")
    ModelAndView shared() {
        return pages.drawnBy("shared", "Shared notebook");
    }
}
