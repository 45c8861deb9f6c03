package dev.deckle.backend.classes;

/**
 * A class as one of its members knows it.
 *
 * @param teaches whether that member is one of its teachers
 */
public record SchoolClass(String id, String name, String joinCode, boolean joiningOpen, boolean teaches) {}
