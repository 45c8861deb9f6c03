package dev.deckle.backend.labs;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.pages.Pages;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@ClassroomOnly
@Controller
class LabPagesController {
    private final Pages pages;

    LabPagesController(Pages pages) {
        this.pages = pages;
    }

    @GetMapping("/labs/*")
    ModelAndView lab() {
        return pages.drawnBy("lab", "Lab");
    }
}
