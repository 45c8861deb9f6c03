package dev.deckle.backend.pages;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class PagesController {
    private final Pages pages;

    PagesController(Pages pages) {
        this.pages = pages;
    }

    @GetMapping("/")
    ModelAndView start() {
        return pages.drawnBy("start", "Start");
    }

    @GetMapping("/notebooks")
    ModelAndView notebooks() {
        return pages.drawnBy("notebooks", "Notebooks");
    }

    @GetMapping("/notebooks/*")
    ModelAndView notebook(HttpServletRequest request) {
        // The browser asks for the notebook while it loads the scripts.
        return pages.drawnBy("notebook", "Notebook").addObject("preload", "/api/v1" + request.getRequestURI());
    }

    @GetMapping("/examples/*")
    ModelAndView example() {
        return pages.drawnBy("example", "Example");
    }

    @GetMapping("/builder")
    ModelAndView builder() {
        return pages.drawnBy("builder", "Tensor builder");
    }

    @GetMapping("/distributions")
    ModelAndView distributions() {
        return pages.drawnBy("distributions", "Distributions");
    }
}
