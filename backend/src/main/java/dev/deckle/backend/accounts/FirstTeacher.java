package dev.deckle.backend.accounts;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Site;
import dev.deckle.backend.startup.StartRefused;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Makes the account {@code admin} before the port opens, and prints its link for as long as it has no password. */
@ClassroomOnly
@Component
class FirstTeacher implements SmartInitializingSingleton, ApplicationListener<ApplicationReadyEvent> {
    /** What was made in personal mode, in the same data folder, becomes the first teacher's. */
    private static final Account ADMIN = new Account(Owner.LOCAL.id(), "admin", Role.ADMIN);

    private final Accounts accounts;
    private final PasswordLinks links;
    private final Site site;
    private final Environment options;

    FirstTeacher(Accounts accounts, PasswordLinks links, Site site, Environment options) {
        this.accounts = accounts;
        this.links = links;
        this.site = site;
        this.options = options;
    }

    @Override
    public void afterSingletonsInstantiated() {
        accounts.create(ADMIN.id(), ADMIN.username(), ADMIN.role(), null);
        String password = options.getProperty("deckle.admin-password", "");
        if (!password.isEmpty() && accounts.passwordHash(ADMIN).isEmpty()) {
            try {
                links.change(ADMIN, password);
            } catch (Refusal e) {
                throw new StartRefused("DECKLE_ADMIN_PASSWORD will not do: " + e.getMessage());
            }
        }
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        if (accounts.passwordHash(ADMIN).isEmpty() || options.getProperty("deckle.admin-link", Boolean.class, false)) {
            System.out.println("Choose the password of the first teacher, admin, at this one-time link: "
                    + site.address() + links.pathFor(ADMIN));
        }
    }
}
