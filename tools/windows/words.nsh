; The installer's own sentences. NSIS brings the rest. The Russian is model-translated.

!macro Say name english russian
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_RUSSIAN} "${russian}"
!macroend

!insertmacro Say Welcome \
  "This installs Dealer Assist ${VERSION} for everyone who uses this computer. It needs no internet.$\r$\n$\r$\nAn older version is replaced. Its records and keys are kept." \
  "Dealer Assist ${VERSION} будет установлен для всех пользователей этого компьютера. Интернет не нужен.$\r$\n$\r$\nПрежняя версия будет заменена. Её записи и ключи сохранятся."
!insertmacro Say LogOn \
  "Open the table at log-on" \
  "Открывать стол при входе в Windows"
!insertmacro Say Finished \
  "Dealer Assist is in the Start menu.$\r$\n$\r$\nOpen it from the Windows account that the table or desk will use. The records are kept under that account." \
  "Dealer Assist добавлен в меню «Пуск».$\r$\n$\r$\nОткройте его из той учётной записи Windows, в которой будет работать стол или пульт. Записи хранятся в этой учётной записи."
!insertmacro Say Removing \
  "This removes the program. Your records, keys and backups stay where they are." \
  "Программа будет удалена. Ваши записи, ключи и резервные копии останутся на месте."
!insertmacro Say RemovingFiles \
  "Removing the installed files…" \
  "Удаление установленных файлов…"
!insertmacro Say Running \
  "Dealer Assist is running, so nothing has been changed.$\r$\n$\r$\nFinish the round, close its windows in every Windows account, and try again." \
  "Dealer Assist запущен, поэтому ничего не изменено.$\r$\n$\r$\nЗавершите раздачу, закройте его окна во всех учётных записях Windows и повторите попытку."
!insertmacro Say CannotRun \
  "The files were copied, but the program could not be started. Check whether an antivirus blocked it, and install again." \
  "Файлы скопированы, но запустить программу не удалось. Проверьте, не заблокировал ли её антивирус, и повторите установку."
!insertmacro Say OldWindows \
  "Dealer Assist needs Windows 10, version 1809, or later." \
  "Для Dealer Assist нужна Windows 10 версии 1809 или новее."
!insertmacro Say BadLogOn \
  "Write either /LOGON=yes or /LOGON=no." \
  "Укажите /LOGON=yes или /LOGON=no."
