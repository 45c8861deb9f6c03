/** Who is asking, in classroom mode: accounts, passwords, cookies and tokens, and the routes that need none. */
@NullMarked
package dev.deckle.backend.accounts;

import org.jspecify.annotations.NullMarked;
