/* Sessions, and whole command lines. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "driver/shc_command.h"
#include "tests/unit/compile.h"

static char folder[] = "/tmp/shc-session-XXXXXX";

static void enter_folder(void)
{
    cr_assert_not_null(mkdtemp(folder));
    cr_assert_eq(chdir(folder), 0);
    cr_assert_eq(mkdir("i", 0700), 0);
}

static void leave_folder(void)
{
    static const char *const names[] = {"x.h", "i/x.h", "i"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        remove(names[i]);
    remove(folder);
}

TestSuite(session, .init = enter_folder, .fini = leave_folder);

static void write_file(const char *path, const char *text, int padding)
{
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file);
    fprintf(file, "%s%*s\n", text, padding, "");
    fclose(file);
}

static shc_result *preprocess(shc_session *session)
{
    static const char text[] = "#include \"x.h\"\n";
    shc_options *options = options_from("--dxc -P -I i");
    shc_options_include_files(options);
    shc_result *result = shc_session_compile(session, options, &(shc_source){"m.hlsl", text, sizeof text - 1}, 1);
    shc_options_free(options);
    return result;
}

static bool sees(shc_session *session, const char *word)
{
    shc_result *result = preprocess(session);
    bool is_seen =
        shc_result_status(result) == SHC_OK && strstr(shc_result_text(result, SHC_TEXT_PREPROCESSED, 0), word);
    shc_result_free(result);
    return is_seen;
}

Test(session, notices_a_change_that_keeps_the_size_and_the_time)
{
    static const struct timespec long_ago[2] = {{1000, 0}, {1000, 0}};
    static const char words[][8] = {"first", "other", "third"};
    shc_session *session = shc_session_new(0);
    for (size_t i = 0; i < 3; i++) {
        write_file("x.h", words[i], 0);
        cr_assert_eq(utimensat(AT_FDCWD, "x.h", long_ago, 0), 0);
        if (i == 1)
            nanosleep(&(struct timespec){.tv_sec = 4},
                      NULL); /* from now on the session goes by the file's status alone */
        cr_assert(sees(session, words[i]));
        cr_assert(sees(session, words[i]));
    }
    shc_session_free(session);
}

Test(session, notices_files_that_come_and_go)
{
    shc_session *session = shc_session_new(0);
    cr_assert_not(sees(session, ""));
    write_file("i/x.h", "far", 0);
    cr_assert(sees(session, "far"));
    write_file("x.h", "near", 0);
    cr_assert(sees(session, "near"));
    remove("x.h");
    cr_assert(sees(session, "far"));
    shc_session_free(session);
}

Test(session, stays_within_its_bound)
{
    enum { BOUND = 256 * 1024 };
    shc_session *session = shc_session_new(BOUND);
    for (int padding = 1000; padding < 4 * BOUND; padding *= 3) {
        remove("x.h");
        write_file("i/x.h", "far", padding);
        cr_assert(sees(session, "far"));
        write_file("x.h", "near", padding);
        cr_assert(sees(session, "near"));
        cr_assert(sees(session, "near"));
        cr_assert_gt(shc_session_memory(session), 0);
        cr_assert_leq(shc_session_memory(session), BOUND);
    }
    shc_session_free(session);
}

/* The third compile reads the kept tokens, and has to leave them wherever the text is not plain. */
Test(session, kept_tokens_give_what_the_text_does)
{
    write_file("x.h",
               "\xef\xbb\xbf#define F(a) /* one\n */ a __LINE__ // two\r\n"
               "sp\\\nliced F(\n1) F /* three */ (2) // four \\ \n hidden\n"
               "#if 0\n it's \"/*\" \n#else\n /* five\n */ # define G\\\n 7\n#endif\n"
               "#if __has_include(<a/b.h>)\n#endif\nG 1.xxx a#b",
               0);
    shc_result *alone = preprocess(NULL);
    const char *expected = shc_result_text(alone, SHC_TEXT_PREPROCESSED, 0);
    cr_assert(strstr(expected, "spliced") && strstr(expected, "7 1.xxx") && !strstr(expected, "hidden"), "%s",
              expected);
    shc_session *session = shc_session_new(0);
    for (int i = 0; i < 3; i++) {
        shc_result *result = preprocess(session);
        cr_assert_str_eq(shc_result_text(result, SHC_TEXT_PREPROCESSED, 0), expected);
        shc_result_free(result);
    }
    shc_session_free(session);
    shc_result_free(alone);
}

Test(session, results_outlive_it)
{
    shc_session *session = shc_session_new(0);
    write_file("x.h", "#error kept", 0);
    shc_result *result = preprocess(session);
    shc_session_free(session);
    cr_assert_str_eq(shc_result_diagnostic(result, 0)->source_line, "#error kept");
    cr_assert_not_null(strstr(shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_PRETTY), "#error kept"));
    shc_result_free(result);
}

Test(command, gives_inputs_outputs_and_options)
{
    const char *words[] = {"/bin/glslc", "-c", "a.vert", "-fshader-stage=frag", "b.glsl", "-Iinc", "-MD"};
    const shc_command *command = shc_command_new(words, sizeof words / sizeof *words, NULL);
    cr_assert_null(command->error);
    cr_assert_eq(command->syntax, SHC_SYNTAX_GLSLC);
    cr_assert_eq(command->input_count, 2);
    cr_assert_eq(command->inputs[0].stage, SHC_STAGE_AUTOMATIC);
    cr_assert_eq(command->inputs[1].stage, SHC_STAGE_FRAGMENT);
    cr_assert_str_eq(command->inputs[1].path, "b.glsl");
    cr_assert(command->wants_depfile && command->separate_outputs);
    shc_options *clone = shc_options_clone(command->inputs[1].options);
    shc_command_free(command);
    cr_assert_str_eq(shc_options_include_folder(clone, 0), "inc");
    shc_options_free(clone);
}

Test(command, says_what_is_wrong)
{
    const shc_command *command = shc_command_new((const char *[]){"shc", "--dxc", "-spirv", "a.hlsl"}, 4, NULL);
    cr_assert_not_null(strstr(command->error, "-T"));
    shc_command_free(command);
    command = shc_command_new(NULL, 0, NULL);
    cr_assert_not_null(strstr(command->error, "no input files"));
    shc_command_free(command);
}
