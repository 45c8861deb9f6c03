package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.FORBIDDEN;
import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.classes.Classes;
import dev.deckle.backend.classes.Member;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Who may do what with a lab. To an outsider it does not exist, nor to a student until it is published. */
@ClassroomOnly
@Component
class LabAccess {
    /** A member of a class, and a lab as it is for them. */
    record Seat(StoredLab lab, Account account, boolean teaches, Review review) {
        static Seat ofTeacher(StoredLab lab, Account account) {
            return new Seat(lab, account, true, Review.NONE);
        }
    }

    private final LabStore labs;
    private final Classes classes;
    private final Reviews reviews;

    LabAccess(LabStore labs, Classes classes, Reviews reviews) {
        this.labs = labs;
        this.classes = classes;
        this.reviews = reviews;
    }

    Optional<Seat> find(Account account, StoredLab lab) {
        return classes.find(account, lab.classId())
                .filter(member -> member.teaches() || lab.published())
                .map(member -> member.teaches() ? Seat.ofTeacher(lab, account) : ofStudent(lab, account));
    }

    private Seat ofStudent(StoredLab lab, Account account) {
        Review review = reviews.of(lab.id(), account.id());
        return new Seat(review.applyTo(lab), account, false, review);
    }

    Seat member(Account account, String id) {
        return labs.find(id).flatMap(lab -> find(account, lab)).orElseThrow(() -> LabStore.missing(id));
    }

    Seat teacher(Account account, String id) {
        Seat seat = member(account, id);
        if (!seat.teaches) {
            throw new Refusal(FORBIDDEN, "only a teacher of this class may do this");
        }
        return seat;
    }

    /** A student, or a teacher who is previewing the lab. */
    Seat worker(Account account, String id) {
        Seat seat = member(account, id);
        if (seat.teaches && labs.copy(id, account.id()).isEmpty()) {
            throw new Refusal(FORBIDDEN, "this is for students; POST /api/v1/labs/%s/preview lets you try it", id);
        }
        return seat;
    }

    List<Member> students(StoredLab lab) {
        return classes.students(lab.classId());
    }

    Member student(StoredLab lab, String id) {
        return students(lab).stream()
                .filter(student -> student.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(NOT_FOUND, "this class has no student '%s'", id));
    }
}
