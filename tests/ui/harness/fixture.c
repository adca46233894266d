#include "ui/harness/fixture.h"

#include "ui/harness/drive.h"

const char *
fixture_demo (void)
{
  const char *path = test_scratch ("Demo.chorion");
  g_autoptr (GFile) original = g_file_new_for_path (DEMO_PROJECT), copy = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_file_copy (original, copy, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return path;
}

const char *
fixture_open_as (const char *login)
{
  const char *path = fixture_demo ();
  drive_open (path);
  drive_sign_in (login, DEMO_PASSWORD);
  return path;
}

Session *
fixture_session (const char *project, const char *login)
{
  g_autoptr (GError) error = NULL;
  Session *session = session_open (project, &error);
  g_assert_no_error (error);
  g_test_queue_destroy ((GDestroyNotify) session_unref, session);
  session_sign_in (session, login, DEMO_PASSWORD, &error);
  g_assert_no_error (error);
  return session;
}
