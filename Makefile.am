ACLOCAL_AMFLAGS = -I build-aux

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/src/include $(DEPS_CFLAGS)
warnings = -Wall -Wextra -Wshadow -Wstrict-prototypes $(WERROR)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(warnings) -Wconversion
system_libs = $(DEPS_LIBS) -lm -lpthread

# ---- The library ----

# Each folder depends only on those before it.
noinst_LTLIBRARIES = libinternal.la
libinternal_la_SOURCES = \
	src/base/buffer.c src/base/buffer.h src/base/error.c src/base/error.h src/base/json.c \
	src/base/json.h src/base/json_parse.c src/base/json_print.c src/base/names.c \
	src/base/names.h src/base/outcome.c src/base/outcome.h src/base/words.c src/base/words.h \
	src/language/check.c src/language/check.h src/language/check_scalar.c \
	src/language/deck_card.c src/language/deck_card.h src/language/describe.c \
	src/language/describe.h src/language/finding.c src/language/operations.c \
	src/language/operations.h src/language/reference.c src/language/shape.c \
	src/language/shape.h src/language/shapes_common.c src/language/shapes_deck.c \
	src/language/shapes_tcg.c src/language/vocabulary.c src/language/vocabulary.h \
	src/db/db.h src/db/documents.h src/db/export.c src/db/facts.c src/db/find.c \
	src/db/load.c src/db/open.c src/db/query.c src/db/reports.c src/db/show.c \
	src/db/sql_files.h src/db/statements.c src/db/store.c src/db/support.c \
	src/import/files.c src/import/import.c src/import/import.h src/import/recognise.c \
	src/import/targets.c src/import/validate.c src/engine/actors.c src/engine/effects.c \
	src/engine/program.h src/engine/random.h src/engine/signals.c src/engine/values.c \
	src/engine/vm.c src/engine/vm.h src/deck/actions.c src/deck/effects.c src/deck/enemies.c \
	src/deck/picks.c src/deck/piles.c src/deck/rules.h src/deck/run.c src/deck/table.c \
	src/deck/table.h src/deck/turns.c src/deck/values.c src/build/builder.h \
	src/build/compile.c src/build/documents.c src/build/listeners.c src/build/lookup.c \
	src/build/reach.c src/build/rules.c src/build/rules.h src/play/cards.c src/play/events.c \
	src/play/fight.c src/play/fight.h src/play/hooks.c src/play/live.c src/play/names.c \
	src/play/plays.c src/play/run.c src/play/save.c src/play/simulate.c src/play/view.c \
	src/scenario/expect.c src/scenario/position.c src/scenario/scenario.h \
	src/scenario/shapes.c src/scenario/steps.c src/scenario/test.c
nodist_libinternal_la_SOURCES = sql_files.c

# Migrations run in this order.
sql_files = \
	migrations/001_documents.sql schema/tables.sql schema/views.sql \
	schema/reports/cost-curve.sql schema/reports/damage-per-cost.sql \
	schema/reports/effect-use.sql schema/reports/games.sql \
	schema/reports/hp-damage-by-set.sql schema/reports/rarity-counts.sql \
	schema/reports/type-counts.sql

sql_files.c: $(sql_files) scripts/embed-sql Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/scripts/embed-sql $(srcdir) $(sql_files) > $@.new && mv $@.new $@

lib_LTLIBRARIES = libcarddb.la
libcarddb_la_SOURCES =
libcarddb_la_LIBADD = libinternal.la $(system_libs)
libcarddb_la_LDFLAGS = -version-info 0:0:0 -no-undefined

# Linked into one object, the hidden symbols can be made local, so that none clashes with a user's.
staticlibdir = $(libdir)
staticlib_DATA = libcarddb.a
libcarddb.a: libinternal.la
	$(AM_V_GEN)$(CC) -r -nostdlib -o whole.o -Wl,--whole-archive .libs/libinternal.a && \
	$(OBJCOPY) --localize-hidden whole.o && rm -f $@ && $(AR) crs $@ whole.o

include_HEADERS = src/include/carddb.h
pkgconfig_DATA = carddb.pc

# ---- The tool ----

# The static library offers it nothing but the public functions, and it runs from any prefix.
bin_PROGRAMS = carddb
carddb_SOURCES = \
	src/tool/commands.c src/tool/fight.c src/tool/files.c src/tool/import.c \
	src/tool/output.c src/tool/play.c src/tool/query.c src/tool/rows.c src/tool/screen.c \
	src/tool/screen.h src/tool/simulate.c src/tool/tool.h src/tool/usage.c
carddb_LDADD = libcarddb.a $(system_libs)

dist_pkgdata_DATA =

EXTRA_DIST = $(sql_files) scripts/embed-sql
CLEANFILES = sql_files.c libcarddb.a whole.o
