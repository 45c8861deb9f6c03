package dev.deckle.backend.pages;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.WebUtils;

/** Puts a page in the shared layout. */
@Component
class Pages {
    private final Assets assets;
    private final HttpServletRequest request;

    Pages(Assets assets, HttpServletRequest request) {
        this.assets = assets;
        this.request = request;
    }

    /** A page that the entry point {@code frontend/src/pages/<entry>.tsx} draws. */
    ModelAndView drawnBy(String entry, String title) {
        Cookie theme = WebUtils.getCookie(request, "theme");
        return new ModelAndView("layout")
                .addObject("entry", entry)
                .addObject("title", title)
                .addObject("bundle", assets.of(entry))
                .addObject("theme", theme == null ? null : theme.getValue());
    }
}
