package dev.deckle.backend.classes;

import dev.deckle.backend.accounts.Role;

/**
 * A person as the teachers of one class know them.
 *
 * @param name from the class list, or empty
 * @param invited whether they have yet to choose a password
 */
public record Member(String id, String username, Role role, String name, boolean invited) {}
