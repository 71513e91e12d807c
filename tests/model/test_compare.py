"""Which statements repeat or replace which. Each is (the subject's name, the earlier, the later)."""

import pytest

from paramemd.model.compare import Judge

REPLACED = [
    ("Ilse", "Ilse lives in Bonn.", "Ilse moved to Bern."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse now lives in Bern."),
    ("Ilse", "Ilse is based in Bonn.", "Ilse relocated to Bern in the week of 2026-03-02."),
    ("Ilse", "Ilse moved to Bern.", "Ilse moved back to Bonn."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse has moved from Bonn to Bern."),
    ("Ilse", "Ilse lives in Bonn with her partner.", "Ilse and her partner moved to Bern."),
    ("Ilse", "Ilse wohnt in Bonn.", "Ilse ist nach Bern gezogen."),
    ("李明", "李明住在北京。", "李明搬到了上海。"),
    ("Ilse", "Ilse loves coriander.", "Ilse can't stand coriander."),
    ("Ilse", "Ilse eats meat.", "Ilse no longer eats meat."),
    ("Ilse", "Ilse drinks coffee.", "Ilse doesn't drink coffee any more."),
    ("Ilse", "Ilse plays the cello.", "Ilse gave up the cello."),
    ("Ilse", "Ilse works at Verano.", "Ilse joined Tessera."),
    ("Ilse", "Ilse works at Verano as an analyst.", "Ilse left Verano and now works at Tessera."),
    ("Ilse", "Ilse is an analyst at Verano.", "Ilse started a new job at Tessera."),
    ("Ilse", "Ilse works at Verano.", "Ilse resigned from Verano."),
    ("Ilse", "Ilse is a junior designer.", "Ilse was promoted to design lead."),
    ("Ilse", "Ilse drives a Fiat.", "Ilse now drives a Volvo."),
    ("Ilse", "Ilse's phone number is 555 0101.", "Ilse's phone number is now 555 0199."),
    ("Ilse", "Ilse's favourite editor is Vim.", "Ilse's favourite editor is Helix."),
    ("Ilse", "Ilse prefers tea to coffee.", "Ilse prefers coffee to tea."),
    ("Ilse", "Ilse prefers email for invoices.", "Ilse now prefers Signal for invoices."),
    ("Ilse", "Ilse is vegetarian.", "Ilse is no longer vegetarian."),
    ("Kilnbook", "The Kilnbook launch is on 12 May.", "The Kilnbook launch moved to 9 June."),
    ("Kilnbook", "Kilnbook is due on 12 May.", "The Kilnbook deadline slipped to 9 June."),
    ("Kilnbook", "Kilnbook launches on 12 May.", "Kilnbook's launch was pushed back to 9 June."),
    ("Kilnbook", "The Kilnbook budget is 4,000 euros.", "The Kilnbook budget was raised to 6,500 euros."),
    ("Kilnbook", "Kilnbook has a budget of $4,000.", "Kilnbook's budget is now $6,500."),
    ("Kilnbook", "Returns: free for 30 days", "Returns: free for 14 days"),
    ("Kilnbook", "Kilnbook uses MySQL.", "Kilnbook switched from MySQL to Postgres."),
    ("Kilnbook", "Kilnbook uses MySQL for its database.", "Kilnbook now uses Postgres for its database."),
    ("Kilnbook", "Decided to use MySQL for Kilnbook.", "Decided to use Postgres instead of MySQL for Kilnbook."),
    ("Kilnbook", "Kilnbook is hosted on Hostel.", "Kilnbook is now hosted on Perch."),
    ("Kilnbook", "Database: MySQL", "Database: Postgres"),
    ("Kilnbook", "Newsletters go through Mailfox", "Mailfox closed → now on Postbird"),
    ("Kilnbook", "Labels are printed on the label printer", "Giving up on the label printer"),
    ("Kilnbook", "The API is on v2", "API: v2 → v3"),
    ("Kilnbook", "Ana leads Kilnbook.", "Ben took over from Ana as the lead of Kilnbook."),
    ("Kilnbook", "The staging database is on port 5432.", "The staging database listens on port 5433, not 5432."),
    ("User", "The user's dog is called Max.", "The user's dog is called Rex, not Max."),
    ("Ilse", "Ilse is a nurse.", "Ilse is a doctor, not a nurse."),
    ("Kilnbook", "We use npm in this repo.", "We use pnpm in this repo, not npm."),
    ("User", "The user's favourite colour is blue.", "The user's favourite colour is now green."),
    ("Kilnbook", "The database is MySQL.", "The database is now Postgres."),
    ("Kilnbook", "Backups go to Dropbox.", "Backups now go to Glacier."),
    ("", "Dana lives in Lisbon.", "Dana moved to Berlin."),
    ("User", "The user's standup is at 09:30.", "The user's standup moved to 10:00."),
    ("User", "The user's timezone is CET.", "The user's timezone is now EST."),
    ("Agent Setup", "Tide report runs at 06:40", "Tide report runs at 07:15"),
    ("Ilse", "Ilse works for Verano.", "Ilse has taken a job at Tessera."),
    ("Ilse", "Ilse is a nurse at St Anne's.", "Ilse now works at Hillside Clinic."),
    ("Ilse", "Ilse is a buyer at Verano.", "Ilse moved to Tessera as head of buying."),
    ("Ilse", "Ilse is a buyer at Verano.", "Ilse has left Verano to join Tessera."),
    ("Ilse", "Ilse is a buyer at Verano.", "Ilse changed jobs and is now at Tessera."),
    ("Ilse", "Ilse runs the kitchen at Verano.", "Ilse quit Verano."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse's new home is in Bern."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse is living in Bern these days."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse has settled in Bern."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse is now in Bern for good, having left Bonn."),
    ("Ilse", "Ilse rents a flat in Bonn.", "Ilse moved to Bern."),
    ("Ilse", "Ilse is vegetarian.", "Ilse is now vegan."),
    ("Ilse", "Ilse is single.", "Ilse is now married."),
    ("Ilse", "Ilse reports to Ana.", "Ilse now reports to Ben."),
    ("Ilse", "Ilse is training for the city marathon.", "Ilse stopped training for the city marathon."),
    ("Ilse", "Ilse is training for the city marathon.", "Ilse pulled out of the city marathon."),
    ("Ilse", "Ilse is learning Polish.", "Ilse has given up learning Polish."),
    ("Ilse", "Ilse smokes.", "Ilse quit smoking."),
    ("Ilse", "Ilse uses Vim as her editor.", "Ilse switched to Helix as her editor."),
    ("Ilse", "Ilse's editor is Vim.", "Ilse switched her editor to Helix."),
    ("User", "The user prefers meetings in the morning.", "The user now prefers meetings in the afternoon."),
    ("User", "The user wants reports as PDF.", "The user now wants reports as Markdown."),
    ("User", "The user wants the digest at 7am.", "The user now wants the digest at 8am."),
    ("User", "The user goes to the gym on Mondays.", "The user now goes to the gym on Thursdays."),
    ("User", "The user's dentist is Dr Lang.", "The user's new dentist is Dr Amin."),
    ("User", "The user banks with Harbour.", "The user moved their banking to Lark."),
    ("Kilnbook", "Kilnbook must ship by 30 June.", "The Kilnbook deadline moved to 15 August."),
    ("Kilnbook", "The deadline for Kilnbook is 30 June.", "Kilnbook's deadline has been extended to 15 August."),
    ("Kilnbook", "Kilnbook is due in June.", "Kilnbook is now due in August."),
    ("Kilnbook", "Kilnbook launches on 12 May.", "Kilnbook has been postponed to 9 June."),
    ("Kilnbook", "Kilnbook should be finished by 12 May.", "The new deadline for Kilnbook is 9 June."),
    ("Kilnbook", "The budget for Kilnbook is 4,000 euros.", "Kilnbook budget cut to 3,000 euros."),
    ("Kilnbook", "Kilnbook has a budget of 4,000 euros.", "The budget went up to 6,500 euros."),
    ("Kilnbook", "Kilnbook will use MySQL as its database.", "Kilnbook is switching its database to Postgres."),
    ("Kilnbook", "Decided that Kilnbook will use MySQL.", "Kilnbook is dropping MySQL in favour of Postgres."),
    ("Kilnbook", "Kilnbook stores its data in MySQL.", "Kilnbook now stores its data in Postgres."),
    ("Kilnbook", "Kilnbook is led by Ana.", "Kilnbook is now led by Ben."),
    ("Kilnbook", "The contractor for Kilnbook is Oak & Sons.", "Birchwood replaced Oak & Sons as the contractor."),
    ("Verano", "Verano charges 80 euros an hour.", "Verano raised its rate to 95 euros an hour."),
    ("Verano", "Verano has 40 employees.", "Verano now has 55 employees."),
    ("Verano", "Verano is based in Leeds.", "Verano moved its office to York."),
]

BOTH_HOLD = [
    ("Ilse", "Ilse is a nurse.", "Ilse plays the cello."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse's brother lives in Graz."),
    ("Ilse", "Ilse lives in Bern.", "Ilse used to live in Bonn."),
    ("Ilse", "Ilse lives in Bern.", "Ilse grew up in Bonn."),
    ("Ilse", "Ilse lives in Bern.", "Ilse visited Oslo."),
    ("Ilse", "Ilse lives in Bern.", "Ilse is not moving to Oslo."),
    ("Ilse", "Ilse lives in Bern.", "Ilse moved to Linux."),
    ("Ilse", "Ilse lives in Bern.", "Ilse works in Zurich."),
    ("Ilse", "Ilse is allergic to nuts.", "Ilse is allergic to shellfish."),
    ("Ilse", "Ilse speaks Dutch.", "Ilse now speaks Polish too."),
    ("Ilse", "Ilse likes hiking.", "Ilse likes chess."),
    ("Ilse", "Ilse likes hiking.", "Ilse dislikes camping."),
    ("Ilse", "Ilse has a cat.", "Ilse has a dog."),
    ("Ilse", "Ilse works at Verano.", "Ilse joined the Riverside Choir."),
    ("Ilse", "Ilse works at Verano.", "Ilse's husband works at Tessera."),
    ("Ilse", "Ilse works at Verano.", "Ilse was promoted to design lead."),
    ("Ilse", "Ilse lives in Bonn and plays the cello.", "Ilse moved to Bern."),
    ("Ilse", "Ilse plays the cello and the piano.", "Ilse gave up the cello."),
    ("Ilse", "Ilse's daughter is 7.", "Ilse's son is 4."),
    ("Ilse", "Ilse ran 10 km on 3 May.", "Ilse ran 21 km on 9 June."),
    ("Kilnbook", "The Kilnbook budget is 4,000 euros.", "The Kilnbook marketing budget is 500 euros."),
    ("Kilnbook", "The Kilnbook launch is on 12 May.", "The Kilnbook beta starts on 2 April."),
    ("Kilnbook", "Kilnbook uses Postgres.", "Kilnbook uses Redis."),
    ("Kilnbook", "Kilnbook uses Postgres for orders.", "Kilnbook now uses Redis for sessions."),
    ("Kilnbook", "Decision: keep the blue logo", "Decision: ship on Fridays"),
    ("Kilnbook", "Unit 7 costs 300 euros.", "Unit 8 costs 450 euros."),
    ("Kilnbook", "Each pot starts with a wedge", "wedge → throw → fire"),
    ("Kilnbook", "The disk holds the photos", "disk full → crash"),
    ("Kilnbook", "Kilnbook uses Mailfox.", "Kilnbook has not dropped Mailfox."),
    ("Ilse", "Ilse plays the cello.", "Ilse now plays the piano."),
    ("Ilse", "Ilse likes Bach.", "Ilse now likes Ravel."),
    ("Ilse", "Ilse is vegetarian.", "Ilse is now married."),
    ("Ilse", "Ilse is allergic to Penicillin.", "Ilse is now allergic to Aspirin."),
    ("Ilse", "Ilse is learning Polish.", "Ilse is now learning Greek."),
    ("Ilse", "Ilse studied in Bonn.", "Ilse moved to Bern."),
    ("Ilse", "Ilse owns a cottage in Bonn.", "Ilse moved to Bern."),
    ("Ilse", "Ilse's parents live in Bonn.", "Ilse moved to Bern."),
    ("Ilse", "Ilse works at Verano.", "Ilse moved to Bern."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse moved to Tessera as head of buying."),
    ("Ilse", "Ilse lives in Bonn.", "Ilse left Bonn for a week's holiday."),
    ("Ilse", "Ilse works at Verano.", "Ilse joined Ana for lunch."),
    ("Ilse", "Ilse works at Verano.", "Ilse joined Discord."),
    ("Ilse", "Ilse works at Verano.", "Ilse left Verano early on Friday."),
    ("Ilse", "Ilse's birthday is on 4 May.", "Ilse's party moved to 9 May."),
    ("User", "The user prefers tea in the morning.", "The user now prefers meetings in the morning."),
    ("User", "The user wants reports as PDF.", "The user now wants invoices as CSV."),
    ("User", "The user's dentist is Dr Lang.", "The user's new doctor is Dr Amin."),
    ("Kilnbook", "Kilnbook started on 3 March.", "The Kilnbook deadline moved to 15 August."),
    ("Kilnbook", "Kilnbook runs on Linux.", "Kilnbook now runs on Windows."),
    ("Kilnbook", "The API is written in Go.", "The API now supports Webhooks."),
    ("Kilnbook", "The API supports Stripe.", "The API now supports Klarna."),
    ("Kilnbook", "The database is Postgres.", "The database is now backed up with Restic."),
    ("Kilnbook", "The server is in the basement.", "The server is now monitored."),
    ("Kilnbook", "Backups run through Restic.", "Backups now include Redis."),
    ("Kilnbook", "Kilnbook uses Postgres.", "Kilnbook now uses Redis."),
    ("", "Dana lives in Lisbon.", "Dana moved to Postgres."),
    ("Kilnbook", "Kilnbook supports Stripe.", "Kilnbook now supports Klarna."),
    ("Kilnbook", "Kilnbook has 40 customers.", "Kilnbook now has 3 developers."),
    ("Kilnbook", "The Kilnbook budget is 4,000 euros.", "Kilnbook has now spent 1,200 euros."),
    ("Kilnbook", "The Kilnbook design review is on 3 May.", "Kilnbook has been postponed to 9 June."),
    ("Agent Setup", "Tide report runs at 06:40", "Backup runs at 02:00"),
]

REPEATED = [
    ("Ilse", "Ilse lives in Bonn.", "Ilse is based in Bonn."),
    ("Ilse", "Ilse loves coriander.", "Ilse really likes coriander."),
    ("Ilse", "Ilse is allergic to nuts.", "Ilse has a nut allergy."),
    ("Ilse", "Ilse works at Verano as an analyst.", "Ilse works for Verano."),
    ("Kilnbook", "The Kilnbook deadline is 12 May.", "Kilnbook is due on 12 May."),
]


@pytest.fixture
def judge(embedder):
    return lambda name: Judge((name,), lambda one, other: float(embedder.embed(one) @ embedder.embed(other)))


@pytest.mark.parametrize(("name", "earlier", "later"), REPLACED)
def test_a_new_value_replaces_the_old(judge, name, earlier, later):
    assert judge(name).replaces(later, earlier)
    assert not judge(name).repeats(later, earlier)


@pytest.mark.parametrize(("name", "earlier", "later"), BOTH_HOLD)
def test_what_can_be_true_together_stays(judge, name, earlier, later):
    assert not judge(name).replaces(later, earlier)
    assert not judge(name).repeats(later, earlier)


@pytest.mark.parametrize(("name", "earlier", "later"), REPEATED)
def test_a_paraphrase_is_a_repeat(judge, name, earlier, later):
    assert judge(name).repeats(later, earlier)
    assert not judge(name).replaces(later, earlier)


def test_the_same_words_in_another_order_are_no_repeat():
    assert not Judge().repeats("Ana reports to Ben.", "Ben reports to Ana.")
